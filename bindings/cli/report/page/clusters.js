// Average-linkage clustering, which orders the heat map.

// Turns each side so that the two items which meet are as close as can be.
function joinedOrder(left, right, closeness) {
  const turns = (order) => [order, [...order].reverse()];
  const ways = d3.cross(turns(left), turns(right));
  const meeting = ways.map(([a, b]) => closeness[a.at(-1)][b[0]]);
  return ways[meeting.indexOf(Math.max(...meeting))].flat();
}

// From a symmetric matrix, a tree whose nodes have the `order` of their items, the mean `closeness`
// across their two `children`, and for a single item none.
export function clusterTree(closeness) {
  const between = closeness.map((row) => [...row]);
  const clusters = closeness.map((_, item) => ({ order: [item], closeness: 1 }));
  const open = d3.range(closeness.length);
  while (open.length > 1) {
    let [a, b] = open;
    for (const i of open) {
      for (const j of open) if (i < j && between[i][j] > between[a][b]) [a, b] = [i, j];
    }
    const children = [clusters[a], clusters[b]];
    const [left, right] = children.map(({ order }) => order);
    clusters[a] = {
      order: joinedOrder(left, right, closeness),
      closeness: between[a][b],
      children,
    };
    open.splice(open.indexOf(b), 1);
    for (const k of open) {
      const sum = left.length * between[a][k] + right.length * between[b][k];
      between[a][k] = sum / (left.length + right.length);
      between[k][a] = between[a][k];
    }
  }
  return clusters[open[0]];
}
