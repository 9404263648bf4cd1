// Tables whose structure is known, as maps from a name to its cells.

function normals(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

// dose → level ← age; a U in dose that correlation cannot see; and a column on its own.
export function fiveColumns(rows = 300) {
  const normal = normals(20240607);
  const fresh = () => Array.from({ length: rows }, normal);
  const [dose, age] = [fresh(), fresh()];
  return new Map([
    ["dose", dose],
    ["site", fresh().map((value) => (value < -0.4 ? "north" : value < 0.4 ? "east" : "south"))],
    ["risk", dose.map((value) => Math.abs(value) + 0.25 * normal())],
    ["age", age],
    ["level", dose.map((value, row) => value - age[row] + 0.4 * normal())],
  ]);
}

// Column k is in family k mod `families`, and follows an earlier column of it.
export function families(rows, width, families) {
  const normal = normals(19700101);
  const lists = [];
  for (let k = 0; k < width; ++k) {
    const generation = Math.floor(k / families);
    const parent = lists[(k % families) + families * ((generation - 1) >> 1)];
    lists.push(
      Array.from({ length: rows }, (_, row) =>
        parent ? 0.85 * parent[row] + 0.5 * normal() : normal(),
      ),
    );
  }
  return new Map(lists.map((list, k) => [`sensor_${k}`, list]));
}

export function correlation(x, y) {
  const centred = (list) => {
    const mean = list.reduce((a, b) => a + b) / list.length;
    return list.map((value) => value - mean);
  };
  const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
  const [a, b] = [x, y].map(centred);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export function ranks(list) {
  return list.map((value) => list.filter((other) => other < value).length);
}
