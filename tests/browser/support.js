// Writes reports with the program, and opens them in each browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const PROGRAM = process.env.KUBOPSY ?? fileURLToPath(new URL("../../target/debug/kubopsy", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "kubopsy-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`install ${names[0]}, or put it on PATH`);
  return found;
}

export const BROWSERS = {
  Chromium() {
    // Chromium's sandbox refuses to start as root.
    const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    args.push("--disable-gpu", "--disable-quic", "--disable-component-update");
    return puppeteer.launch({ browser: "chrome", executablePath: onPath("chromium", "google-chrome"), args });
  },
  Firefox() {
    return puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox") });
  },
};

export function readyPod(namespace, name, node, restartCount = 0) {
  const state = { running: { startedAt: "2026-03-04T08:00:00Z" } };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { namespace, name },
    spec: { nodeName: node, containers: [{ name: "app", image: "app:1" }] },
    status: { phase: "Running", containerStatuses: [{ name: "app", ready: true, restartCount, state }] },
  };
}

export function killedPod(namespace, name, node, finishedAt) {
  const pod = readyPod(namespace, name, node, 7);
  Object.assign(pod.status.containerStatuses[0], {
    ready: false,
    state: { waiting: { reason: "CrashLoopBackOff" } },
    lastState: { terminated: { exitCode: 137, reason: "OOMKilled", finishedAt } },
  });
  return pod;
}

/** Saves a dump of these objects and other files, and returns its folder. */
export function saveDump(name, items, files = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "objects.json"), JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** Runs the program with `--out-dir`, and returns the address of that folder. */
export function writeReports(...args) {
  const folder = mkdtempSync(join(scratch, "out-"));
  execFileSync(PROGRAM, [...args, "--out-dir", folder], { stdio: "pipe" });
  return pathToFileURL(folder).href;
}

/** The text of each element that matches. */
export const texts = (page, selector) => page.$$eval(selector, (found) => found.map((it) => it.textContent.trim()));

/** The cells under one heading of the table within `place`. */
export async function column(page, place, title) {
  const at = (await texts(page, `${place} th`)).indexOf(title);
  return texts(page, `${place} tbody tr:not([hidden]) td:nth-child(${at + 1})`);
}
