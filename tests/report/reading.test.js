// That the page can be read: wide or long tables, on paper, by keyboard and without colour.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  accessFaults,
  analyze,
  boxes,
  launch,
  output,
  PAGES,
  pickedPair,
  texts,
  withPage,
} from "./harness.js";
import { families, fiveColumns } from "./tables.js";

const browser = await launch();
after(() => browser.close());
const quickly = (flags) => `--measure pearson --direction none ${flags}`.split(" ");
const narrow = analyze("narrow", fiveColumns(150), ["--resamples", "4"]);
// No table of 100 columns gives a larger page: it has more rows than are plotted, in full precision.
const wide = analyze(
  "wide",
  families(1100, 100, 5),
  quickly("--test fisher_z --alpha 0.001 --resamples 2"),
);
const sizeOf = (name) => statSync(join(PAGES, `${name}.html`)).size;
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

function assertApart(rectangles) {
  rectangles.forEach((a, k) => {
    const meets = (b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.equal(rectangles.slice(0, k).find(meets), undefined);
  });
}

test("100 columns are clustered, named legibly and laid out apart", () =>
  withPage(browser, "wide", async (page) => {
    assert.ok(sizeOf("wide") < 5e6);
    const family = (await texts(page, ".row-labels title")).map((name) => name.split("_")[1] % 5);
    assert.equal(family.length, 100);
    assert.equal(family.filter((each, k) => each !== family[k - 1]).length, 5);
    const sizes = await page
      .locator(".row-labels text, .column-labels text, .node text")
      .evaluateAll((all) =>
        all.map((text) => {
          const { a, b } = text.getScreenCTM();
          return Math.hypot(a, b) * Number.parseFloat(getComputedStyle(text).fontSize);
        }),
      );
    assert.ok(Math.min(...sizes) >= 8.9, `${Math.min(...sizes)} px`);
    assertApart(await boxes(page, ".node rect"));
    assert.equal(await overflows(page), false);

    await page.locator(".heat-map .target").click({ position: { x: 35, y: 5 } });
    const [[cell], [plots]] = [await boxes(page, ".heat-map .picked"), await boxes(page, ".plots")];
    assert.ok(cell.top >= 0 && cell.bottom < plots.top && plots.bottom <= 900);
  }));

test("a large connected graph fits the page, with names that can be told apart", async () => {
  const lists = [...families(300, 100, 1).values()];
  const table = new Map(lists.map((list, k) => [`customer_survey_item_${k}_weighted_score`, list]));
  const { edges } = analyze("connected", table, quickly("--search ges --resamples 0"));
  await withPage(browser, "connected", async (page) => {
    assert.equal(await page.locator(".network .edge").count(), edges.length);
    assert.equal(new Set(await texts(page, ".node text")).size, 100);
    assertApart(await boxes(page, ".node text"));
    assert.ok(
      await page
        .locator("#graph .frame")
        .evaluate((frame) => frame.scrollWidth <= frame.clientWidth),
    );

    const name = edges[0].from;
    await page.getByLabel("The edges of").selectOption(name);
    const near = edges
      .filter(({ from, to }) => from === name || to === name)
      .flatMap(({ from, to }) => [from, to]);
    assert.deepEqual(new Set(await texts(page, ".node title")), new Set(near));
  });
});

test("a million rows give a small page, which says that it plots a subset", async () => {
  const table = families(1e6, 2, 1);
  table.set(
    "sensor_0",
    table.get("sensor_0").map((value, row) => value + (row < 9e5 ? 0 : 100)),
  );
  analyze("long", table, quickly("--test fisher_z --resamples 0"));
  assert.ok(sizeOf("long") < 5e6);
  await withPage(browser, "long", async (page) => {
    assert.match(await page.innerText("#read"), /plots show 2,000 of the rows/);
    assert.match(await page.innerText(".plots"), /2,000 of 1,000,000 rows/);
    const { plotted } = JSON.parse(await page.textContent("#data"));
    assert.equal(plotted[0].values.filter((value) => value > 50).length, 200);
  });
});

test("paper has every column and edge, and no controls", async () => {
  for (const [name, result] of Object.entries({ narrow, wide })) {
    await withPage(browser, name, (page) =>
      page.pdf({ path: join(PAGES, `${name}.pdf`), format: "A4" }),
    );
    const text = output("pdftotext", ["-layout", `${name}.pdf`, "-"]);
    assert.equal(text.match(/(continuous|categorical) · /g).length, result.columns.length);
    for (const { from, to } of result.edges)
      assert.match(text, new RegExp(`${from} +[→—] +${to} +\\d+% +\\d+%`));
    assert.match(text, new RegExp(`causant analyze ${name}.csv`));
    assert.doesNotMatch(text, /Show all|Copy|arrow keys/);
  }
});

test("keys alone reach every pair and every edge", () =>
  withPage(browser, "narrow", async (page) => {
    const tabTo = async (label) => {
      for (let presses = 0; presses < 40; ++presses) {
        await page.keyboard.press("Tab");
        if (
          await page.evaluate((text) => document.activeElement.ariaLabel?.startsWith(text), label)
        )
          return;
      }
      assert.fail(`Tab does not reach ${label}`);
    };
    const visit = async (ways, look) => {
      const seen = new Set();
      for (const way of ways) {
        await page.keyboard.press(`Arrow${way}`);
        seen.add(await look());
      }
      return seen.size;
    };
    const sweep = (way) => Array(4).fill(way);
    const row = [...sweep("Right"), ...sweep("Left"), "Down"];
    await tabTo("Heat map.");
    const walk = [
      ...sweep("Left"),
      ...sweep("Up"),
      ...sweep("Right"),
      ...sweep("Up"),
      ...Array(5).fill(row).flat(),
    ];
    assert.equal(await visit(walk, async () => (await pickedPair(page)).sort().join()), 10);
    // From the top right, and over the diagonal.
    await visit(
      [...sweep("Up"), ...sweep("Right"), ...sweep("Up"), "Down", ...sweep("Left")],
      () => null,
    );
    assert.deepEqual(await pickedPair(page), (await texts(page, ".row-labels title")).slice(0, 2));
    await tabTo("Graph.");
    const steps = narrow.edges.map(() => "Right");
    assert.equal(await visit(steps, () => page.innerText("#graph .panel h3")), narrow.edges.length);
  }));

test("nothing is told by hue alone, and axe finds no fault", () =>
  withPage(browser, "narrow", async (page) => {
    const lightness = await page
      .locator(".heat-map .blank, .heat-map .found")
      .evaluateAll((cells) =>
        cells.map((cell) => getComputedStyle(cell).fill.match(/\d+/g).map(Number)),
      );
    // Where red, green and blue all fall, lightness falls for every kind of colour vision.
    assert.equal(lightness.length, 11);
    lightness.slice(2).forEach((shade, k) => {
      assert.ok(
        shade.every((part, channel) => part <= lightness[k + 1][channel]),
        `${shade}`,
      );
    });
    const marks = (await page.getAttribute(".heat-map .missed-mark", "d")).split("M").length - 1;
    assert.ok(marks > 0);
    assert.equal(marks, 2 * (await page.locator(".card.missed").count()));
    assert.deepEqual(await accessFaults(page), []);
    await page.setViewportSize({ width: 375, height: 700 });
    assert.equal(await overflows(page), false);
  }));
