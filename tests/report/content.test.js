// That the page says what the analysis found.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  analyze,
  boxes,
  launch,
  output,
  pickedPair,
  pickPair,
  texts,
  withPage,
} from "./harness.js";
import { correlation, fiveColumns, ranks } from "./tables.js";

const browser = await launch();
after(() => browser.close());
const table = fiveColumns();
const result = analyze("five", table);
const onFive = (use) => () => withPage(browser, "five", use);
const sorted = (...names) => names.sort().join();

async function factsOf(page, panel) {
  const values = await texts(page, `${panel} dd`);
  return Object.fromEntries((await texts(page, `${panel} dt`)).map((term, k) => [term, values[k]]));
}

function assertShows(text, value, tolerance) {
  const plain = text.replace(" × 10", "e").replace(/[⁰¹²³⁴-⁹⁻]/g, (sign) => sign.normalize("NFKC"));
  const shown = Number(plain.replaceAll("−", "-"));
  assert.ok(Math.abs(shown - value) <= tolerance, `${text} for ${value}`);
}

test(
  "the findings begin with the dependence that correlation misses",
  onFive(async (page) => {
    assert.match(
      await page.innerText("#read"),
      /300 rows and 5 columns: 4 continuous, 1 categorical/,
    );
    assert.doesNotMatch(await page.innerText("#read"), /plots show/);
    const cards = await texts(page, ".card");
    assert.match(cards[0], /^dose and risk.*the correlation is only.*not a steady rise or fall/);
    assert.ok(!(await texts(page, ".card.missed h4")).some((title) => title.includes("age")));
    assert.ok(cards.some((card) => card.includes("level tends to fall as age rises")));
    assert.ok(cards.some((card) => card.includes("level tends to rise as dose rises")));
    await page.getByRole("button", { name: "age and level" }).click();
    assert.deepEqual(await pickedPair(page), ["age", "level"]);
  }),
);

test(
  "each cell of the heat map shows its own pair's test",
  onFive(async (page) => {
    const names = await texts(page, ".row-labels title");
    const target = page.locator(".heat-map .target");
    const cell = (await target.boundingBox()).width / names.length;
    assert.equal(result.dependences.length, 10);
    for (const pair of result.dependences) {
      const [x, y] = [pair.x, pair.y].map((name) => cell * (names.indexOf(name) + 0.5));
      await target.click({ position: { x, y } });
      assert.deepEqual(await pickedPair(page), [pair.x, pair.y]);
      const facts = await factsOf(page, "#pairs");
      assertShows(facts.Strength, pair.effect, 0.005);
      assertShows(facts["p-value"], pair.p_value, 0.05 * pair.p_value);
      assertShows(facts["q-value"], pair.q_value, 0.05 * pair.q_value);
      if (pair.x === "site" || pair.y === "site") {
        assert.equal(facts.Correlation, "–");
      } else {
        const lists = [table.get(pair.x), table.get(pair.y)];
        assertShows(facts.Correlation, correlation(...lists), 0.005);
        assertShows(facts["Rank correlation"], correlation(...lists.map(ranks)), 0.005);
      }
    }
  }),
);

test(
  "the plots have a dot for each row, at its values and at its ranks",
  onFive(async (page) => {
    await pickPair(page, "age", "level");
    for (const [plot, placed] of [
      ["Scatter", (list) => list],
      ["Rank", ranks],
    ]) {
      const dots = page.locator(`#pairs [aria-label^="${plot}"] circle`);
      const places = (way) =>
        dots.evaluateAll((all, key) => all.map((dot) => dot[key].baseVal.value), way);
      assert.equal(await dots.count(), 300);
      assert.ok(correlation(await places("cx"), placed(table.get("age"))) > 0.9999);
      assert.ok(correlation(await places("cy"), placed(table.get("level"))) < -0.9999);
    }
    await pickPair(page, "site", "age");
    assert.deepEqual(
      (await texts(page, "#pairs .tick")).filter((text) => /^[a-z]/.test(text)),
      ["east", "north", "south"],
    );
  }),
);

test(
  "the graph's arrowheads are at the effects",
  onFive(async (page) => {
    const [names, nodes] = [await texts(page, ".node title"), await boxes(page, ".node rect")];
    const nodeAt = ({ x, y }) =>
      names[
        nodes.findIndex(
          (box) => x > box.left - 3 && x < box.right + 3 && y > box.top - 3 && y < box.bottom + 3,
        )
      ];
    const drawn = await page.locator(".edge").evaluateAll((edges) =>
      edges.map((edge) => {
        const line = edge.querySelector(".line");
        const head = edge.querySelector(".end:not(.hollow)");
        const onScreen = (point, shape) =>
          DOMPoint.fromPoint(point).matrixTransform(shape.getScreenCTM()).toJSON();
        return (
          head && [
            onScreen({ x: line.getPointAtLength(0).x, y: line.getPointAtLength(0).y }, line),
            onScreen({}, head),
          ]
        );
      }),
    );
    const arrows = drawn.filter(Boolean).map((ends) => ends.map(nodeAt).join(">"));
    const found = result.edges
      .filter(({ mark }) => mark === "-->")
      .map(({ from, to }) => `${from}>${to}`);
    assert.equal(drawn.length, result.edges.length);
    assert.deepEqual(arrows.sort(), found.sort());
    assert.ok(arrows.includes("dose>level") && arrows.includes("age>level"));
  }),
);

test("each edge has its evidence, and the stability that the bootstrap command finds", async () => {
  // At so high an alpha some edges are chance, and come and go.
  const flags = "--exclude site --test fisher_z --alpha 0.6 --max-depth 1".split(" ");
  const { edges } = analyze("loose", table, flags);
  const words = ["bootstrap", "loose.csv", ...flags, "--resamples", "20", "--json"];
  const resampled = JSON.parse(output("causant", words)).edges;
  await withPage(browser, "loose", async (page) => {
    assert.ok(new Set(await texts(page, "td:has(.bar)")).size > 2);
    assert.equal(await page.locator("tbody tr").count(), edges.length);
    for (const row of await page.locator("tbody tr").all()) {
      const [from, to] = await texts(row, "td:first-child .name");
      const [joined, sameMark, p] = await texts(row, ".figure");
      const edge = edges.find((each) => each.from === from && each.to === to);
      const ofPair = resampled.filter((each) => sorted(each.from, each.to) === sorted(from, to));
      const same = ofPair.find((each) => each.from === from && each.mark === edge.mark);
      assert.equal(joined, `${Math.round(100 * (ofPair[0]?.adjacency ?? 0))}%`);
      assert.equal(sameMark, `${Math.round(100 * (same?.frequency ?? 0))}%`);
      assertShows(p, edge.p_value, 0.05 * edge.p_value);
    }
  });
});

const few = fiveColumns(80);
const numbers = new Map([...few].filter(([name]) => name !== "site"));
const timed = new Map([...numbers, ["day", few.get("age").map((_, row) => row)]]);
const gappy = new Map([
  ...few,
  ["unit", few.get("age").map(() => 1)],
  ["age", few.get("age").map((value, row) => (row % 8 ? value : null))],
]);
const dated = new Map([
  ...numbers,
  [
    "date",
    few.get("age").map((_, row) => new Date(2020, 0, 1 + row, 12).toISOString().slice(0, 10)),
  ],
]);
const labelled = new Map([
  ["patient", few.get("age").map((_, row) => `P${row}`)],
  ["site", few.get("site")],
  ["warm", few.get("site").map((site, row) => (row % 5 ? `${site} wind` : "calm"))],
]);
const linear = "--test fisher_z";
for (const [flags, columns, expected, absent] of [
  [`--search fci ${linear}`, numbers, /allows for common causes/, /No cause of two columns/],
  [
    "--search lingam",
    numbers,
    /Coefficient.*not Gaussian.*directs every edge/s,
    /nearest to removing/,
  ],
  [`--search undirected ${linear}`, numbers, /and no causes/, /may cause/],
  [
    `--time day ${linear}`,
    timed,
    /It orders the rows.*\[t\].*follow each other in time.*draws blocks/s,
    /use --time/,
  ],
  [`--time day --search pc ${linear}`, timed, /keeps too many edges.*draws blocks/s, /\[t\]/],
  ["--group site --resamples 2", few, /It groups the rows.*within each group/s, /use --time/],
  [`--measure xi --resamples 0 ${linear}`, numbers, /of 6 pairs.*was not measured/s, /Same mark/],
  [
    `--measure pearson --required age->risk ${linear}`,
    numbers,
    /itself a correlation.*age → risk.*taken as true/s,
    /Correlation misses/,
  ],
  [
    "--resamples 2",
    gappy,
    /10 cells are missing.*Left out: it is constant.*Warnings.*'unit'.*missing cell/s,
    /No cell/,
  ],
  [
    "--time date --columns dose,level --resamples 2 --test fisher_z",
    dated,
    /It orders the rows.*dose\[t\] — level\[t\]/s,
    /Left out/,
  ],
  ["--resamples 3", labelled, /Left out: it .*identifier.*warm differs by site/s, /tends to/],
  ["--columns site,age --alpha 1e-6 --resamples 2", few, /found no edges/, /Every edge/],
]) {
  test(`the page fits ${flags}`, async () => {
    analyze("variant", columns, flags.split(" "));
    await withPage(browser, "variant", async (page) => {
      const text = await page.innerText("body");
      assert.match(text, expected);
      assert.doesNotMatch(text, absent);
      assert.doesNotMatch(text, /NaN|undefined|null\b|\[object/);
    });
  });
}
