// Opens an HTML file in headless Chromium and prints, as JSON, what it asked for, logged and showed.
// Usage: node browser.cjs CHROMIUM FILE [SCREENSHOT]
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [executablePath, file, screenshot] = process.argv.slice(2);

function inspect() {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const misplaced = [];
  for (const figure of document.querySelectorAll("figure")) {
    const frame = figure.querySelector("svg").getBoundingClientRect();
    const labels = [...figure.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([label, box], place) => {
      if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) {
        misplaced.push([figure.dataset.figure, label, "is cut off"]);
      }
      for (const [other, next] of labels.slice(place + 1)) {
        const across = Math.min(box.right, next.right) - Math.max(box.left, next.left);
        const down = Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top);
        if (across > 1 && down > 2) misplaced.push([figure.dataset.figure, label, other]);
      }
    });
  }
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    misplaced,
    title: document.title,
    tags: [...new Set(all("body *").map((element) => element.localName))],
    figures: all("figure").map((figure) => figure.dataset.figure),
    labels: all("svg text").map((text) => text.textContent),
    cells: all("td").map((cell) => cell.textContent),
    deadLinks: all("a").filter((link) => !document.getElementById(link.hash.slice(1))).map((link) => link.hash),
  };
}

(async () => {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ viewport: { width: 1000, height: 900 } });
  const [address, requests, messages] = [pathToFileURL(file).href, [], []];
  page.on("request", (request) => request.url() === address || requests.push(request.url()));
  page.on("console", (message) => messages.push(message.text()));
  page.on("pageerror", (error) => messages.push(String(error)));
  await page.goto(address);
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  const shown = await page.evaluate(inspect);
  await page.setViewportSize({ width: 375, height: 700 });
  const phoneWidth = await page.evaluate(() => document.documentElement.scrollWidth);
  await browser.close();
  console.log(JSON.stringify({ requests, messages, phoneWidth, ...shown }));
})();
