// The report and the fleet's page, used as a reader would use them.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { BROWSERS, column, killedPod, readyPod, saveDump, texts, writeReports } from "./support.js";

const MARKUP = '</script><img src=x onerror="document.title=1">';

const healthy = Array.from({ length: 700 }, (_, at) =>
  readyPod(at % 2 ? "shop" : "shop-test", `web-${at}`, at % 10 ? "node-1" : "node-10", at === 5 ? 12 : 0),
);
const killed = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak"].map((name, at) =>
  killedPod(`team-${name}`, name, `host-${name}`, `2026-03-04T10:${10 + 6 * at}:00Z`),
);
const backOff = {
  apiVersion: "v1",
  kind: "Event",
  metadata: { namespace: "team-oak", name: "oak.1" },
  involvedObject: { kind: "Pod", namespace: "team-oak", name: "oak" },
  type: "Warning",
  reason: "BackOff",
  message: `Back-off restarting failed container ${MARKUP}`,
  lastTimestamp: "2026-03-04T10:55:00Z",
};
const log = { "oak.app.log": "2026-03-04T10:51:00Z loading the catalogue\n" };
const report = `${writeReports(saveDump("cluster", [...healthy, ...killed, backOff], log))}/report.html`;

saveDump("fleet/calm", healthy.slice(0, 3));
const fleet = `${writeReports("fleet", dirname(saveDump("fleet/troubled", killed)))}/fleet.html`;

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    let page;
    let faults;

    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());
    beforeEach(async () => {
      page = await browser.newPage();
      faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      await page.setViewport({ width: 1280, height: 900 });
      await page.goto(report);
    });
    afterEach(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });

    const hash = () => page.evaluate(() => location.hash);
    const showTab = (title) => page.click(`#tabs ::-p-text(${title})`);
    const sortBy = (title) => page.click(`#results th ::-p-text(${title})`);
    const tally = async () => (await texts(page, "#tally"))[0];

    it("finds any pod by namespace and name", async () => {
      await page.type("#query", "SHOP/web-699");
      assert.deepEqual(await column(page, "#results", "Pod"), ["web-699"]);
      await page.type("#query", "x");
      assert.deepEqual(await texts(page, "#results"), ["Nothing here matches."]);
    });

    it("filters by the whole name of a namespace and a node", async () => {
      await page.select("#namespace", "shop");
      assert.equal((await texts(page, "#tabs button"))[0], "Pods 350");
      await page.select("#namespace", "");
      await page.select("#node", "node-1");
      assert.equal((await texts(page, "#tabs button"))[0], "Pods 630");
    });

    it("keeps a search in the address", async () => {
      await page.type("#query", "web-698");
      await page.keyboard.press("Tab");
      const other = await browser.newPage();
      await other.goto(report + (await hash()));
      assert.deepEqual(await column(other, "#results", "Pod"), ["web-698"]);
      await other.close();
    });

    it("sorts numbers from the largest, and names as people count", async () => {
      await showTab("Containers");
      await sortBy("Restarts");
      assert.deepEqual((await column(page, "#results", "Restarts")).slice(0, 2), ["12", "7"]);
      await sortBy("Restarts");
      assert.equal((await column(page, "#results", "Restarts"))[0], "0");
      await sortBy("Pod");
      assert.deepEqual((await column(page, "#results", "Pod")).slice(17, 19), ["web-9", "web-10"]);
    });

    it("shows every column of the containers at 1280 pixels", async () => {
      await showTab("Containers");
      assert.equal(await page.$eval("#results .scroll", (it) => it.scrollWidth - it.clientWidth), 0);
    });

    it("opens a pod with its exits, events, incident and log, all as text", async () => {
      await page.type("#query", "team-oak/oak");
      await page.click('#results a[href="#Pod/team-oak/oak"]');
      await page.waitForSelector("dialog[open]");
      const [shown] = await texts(page, "#object");
      for (const part of ["Exited with 137 OOMKilled", MARKUP, "OOM-killed", "loading the catalogue"]) {
        assert.ok(shown.includes(part), `${part} is not in ${shown}`);
      }
      assert.equal(await page.$("img"), null);
      await page.keyboard.press("Escape");
      await page.waitForSelector("dialog:not([open])");
    });

    it("gives a cause a link that opens it unfolded", async () => {
      const id = await page.$eval(".cause:not([open])", (cause) => cause.id);
      await page.click(`[id="${id}"] > summary`);
      assert.equal(await hash(), `#${id}`);
      const other = await browser.newPage();
      await other.goto(`${report}#${id}`);
      assert.ok(await other.$eval(`[id="${id}"]`, (cause) => cause.open));
      await other.close();
    });

    it("marks every incident on the timeline", async () => {
      const marked = await page.$$eval(".pins a", (pins) => pins.map((pin) => pin.hash.slice(1)).sort());
      assert.deepEqual(marked, await page.$$eval(".cause", (causes) => causes.map((cause) => cause.id).sort()));
      assert.equal(marked.length, killed.length);
    });

    it("lists what a mark stands for, on a click, a touch or a key", async () => {
      await page.click('[data-node="host-elm"] circle');
      assert.equal(await tally(), "1 exit in host-elm");
      await page.tap('[data-node="host-birch"] circle');
      assert.equal(await tally(), "1 exit in host-birch");
      await page.$eval('[data-node="host-fir"] > svg', (lane) => lane.focus());
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await column(page, "#picked", "Time"), ["2026-03-04 10:34:00"]);
    });

    it("lists what happened in a stretch that is dragged over", async () => {
      await page.$eval(".chart", (chart) => chart.scrollIntoView());
      const place = async (node) => (await page.$(`[data-node="${node}"] circle`)).boundingBox();
      const [from, to] = [await place("host-birch"), await place("host-elm")];
      await page.mouse.move(from.x - 10, from.y + 4);
      await page.mouse.down();
      await page.mouse.move(to.x + 20, from.y + 4, { steps: 4 });
      await page.mouse.up();
      assert.equal(await tally(), "3 exits");
    });

    it("leads from the fleet to a cause, and back", async () => {
      await page.goto(fleet);
      assert.deepEqual(await column(page, "#clusters", "Latest bundle"), ["troubled", "calm"]);
      await page.click("#clusters th button");
      assert.deepEqual(await column(page, "#clusters", "Latest bundle"), ["calm", "troubled"]);
      await Promise.all([page.waitForNavigation(), page.click('#clusters a[href*="#"]')]);
      assert.ok(await page.$(".cause[open]:target"));
      await Promise.all([page.waitForNavigation(), page.click("nav ::-p-text(Fleet)")]);
      assert.equal(page.url(), fleet);
    });
  });
}
