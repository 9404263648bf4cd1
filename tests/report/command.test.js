// Users' text in the page, the command that it shows, and what the flag refuses.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { analyze, launch, output, PAGES, pickPair, ROOT, run, texts, withPage } from "./harness.js";
import { families, fiveColumns } from "./tables.js";

const browser = await launch();
after(() => browser.close());
const read = (name) => readFileSync(join(PAGES, name), "utf8");
analyze("plain", fiveColumns(60), ["--resamples", "0"]);

test("names and labels stay text", async () => {
  const names = [
    "</script><b>x",
    "<!-- <script>",
    "__proto__",
    "constructor",
    `a "b" & 'c'`,
    "{{data}}",
    "\\u003c $&",
    "משקל",
    "体重",
  ];
  const lists = [...families(120, names.length, 1).values()];
  const table = new Map(names.map((name, k) => [name, lists[k]]));
  table.set(
    "kind",
    lists[0].map((value) => (value < 0 ? "<b>low</b>" : "&amp;")),
  );
  analyze("<b>names", table, ["--search", "ges"]);
  await withPage(browser, "<b>names", async (page) => {
    assert.equal(await page.innerText("h1"), "<b>names.csv");
    assert.deepEqual(await texts(page, "#read .name"), [...table.keys()]);
    for (const selector of [".row-labels title", ".node title"]) {
      assert.deepEqual((await texts(page, selector)).sort(), [...table.keys()].sort());
    }
    await pickPair(page, "kind", "__proto__");
    assert.deepEqual(
      (await texts(page, "#pairs .tick")).filter((text) => /^[&<]/.test(text)),
      ["&amp;", "<b>low</b>"],
    );
    assert.equal(await page.locator("b").count(), 0);
  });
});

for (const [shell, name] of [
  ["sh", `it's a "$HOME" *; é`],
  ["bash", "$two\nlines\t'\\n"],
]) {
  test(`the command that the page shows writes the same page in ${shell}`, async () => {
    analyze(name, fiveColumns(60), ["--tiers", "dose,age<level", "--resamples=3"]);
    const first = read(`${name}.html`);
    await withPage(browser, name, async (page) => {
      const command = await page.innerText("#command code");
      rmSync(join(PAGES, `${name}.html`));
      output(shell, ["-c", `CAUSANT_THREADS=3 ${command}`]);
    });
    assert.ok(read(`${name}.html`) === first);
  });
}

test("- prints the page alone, with the libraries' licences", () => {
  const page = output("causant", ["analyze", "-", "--resamples", "0", "--report", "-"], {
    input: read("plain.csv"),
  });
  assert.match(page, /^<!doctype html>.*<\/html>\s*$/s);
  for (const holder of ["Mike Bostock", "Chris Pettitt", "OpenJS Foundation"])
    assert.ok(page.includes(holder), holder);
});

test("rows too few to resample still give a page", async () => {
  const { warnings } = analyze("tiny", families(25, 2, 1), ["--search", "cam"]);
  assert.match(warnings.join(), /stability is unknown/);
  await withPage(browser, "tiny", async (page) => {
    assert.match(await page.innerText("#warnings"), /stability is unknown/);
  });
});

for (const [flags, status, message] of [
  ["--report plain.csv", 2, /would overwrite/],
  ["--report - --json", 2, /cannot share standard output/],
  ["--report out.html --stream", 2, /--stream does not keep/],
  ["--report absent/out.html", 1, /absent\/out.html/],
]) {
  test(`${flags} is refused`, () => {
    const ended = run("causant", ["analyze", "plain.csv", ...flags.split(" ")]);
    assert.match(ended.stderr, message);
    assert.equal(ended.status, status);
  });
}

test("a build without the libraries says so, or goes without the report", () => {
  const folder = join(ROOT, "build/report/without");
  const words = ["-S", ROOT, "-B", folder, "-G", "Ninja", `-DCAUSANT_NODE_MODULES=${folder}`];
  const refused = run("cmake", [...words, "-DCAUSANT_WITH_REPORT=ON"]);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /node-d3.*CAUSANT_WITH_REPORT=OFF/s);
  output("cmake", [...words, "-DCAUSANT_WITH_REPORT=OFF"]);
});
