import { expect, test, waitUntilIdle } from "./fixtures.js";
import { readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips } from "./plain.js";

/** Runs in the page: performs `count` pseudorandom actions on the visible controls. */
async function performRandomActions({ seed, count }) {
  const randomBelow = (n) => (seed = (seed * 48_271) % 2_147_483_647) % n;
  const pickRandom = (list) => list[randomBelow(list.length)];
  const findVisible = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const setControlValue = (control, value, type = "input") => {
    control.value = value;
    control.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const sets = ["{2,4n,4n+2}", "{3,n,n+3}", "a,2an,2an+a", "1..k", "n,2n+1,3n+1", "3 4 8", "1", "10-n", "{1,4,9,...}",
    "", "<b>", "1,8,31,38,39", "6 23 27 44 50", "n,2n,3n", "{2,"];
  const numbers = ["0", "1", "2", "7", "33", "100", "x", "-1", "", "10-80", "10^18"];
  const actions = [
    // Later actions can reach the tables and the layers only while these are expanded.
    () => document.querySelectorAll("#tables, .display-options .menu").forEach((details) => (details.open = randomBelow(2) === 0)),
    () => findVisible("[type=range]").forEach((slider) => randomBelow(2) && setControlValue(slider, 1 + randomBelow(40))),
    () => findVisible("#set").forEach((box) => setControlValue(box, pickRandom(sets))),
    () => findVisible("[role=spinbutton]").forEach((box) => setControlValue(box, pickRandom(numbers))),
    () => findVisible("[name=go]").forEach((box) => setControlValue(box, pickRandom(numbers), "change")),
    () => findVisible("select").forEach((select) => randomBelow(2) && setControlValue(select, pickRandom([...select.options]).value)),
    // Exclude the limit button: a longer search legitimately uses more memory.
    () => pickRandom(findVisible("button[name]:not([name=limit]), [type=checkbox], a[data-name]")).click(),
    () => pickRandom(findVisible("#tabs button")).click(),
    () => findVisible("#status [value=cancel]").forEach((button) => button.click()),
    () => randomBelow(12) || pickRandom([...document.querySelectorAll("[data-save]:not([hidden])")]).click(),
    () => (location.hash = pickRandom(["n=7", "n=-", "set=2,5,7&range=3-40", "cell=99&pass=movable", "%", "view=play"])),
    ...Array(3).fill(() => {
      const canvas = pickRandom(findVisible("canvas"));
      if (!canvas) return;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const createRandomPointer = () => ({ clientX: left + randomBelow(Math.ceil(width)), clientY: top + randomBelow(Math.ceil(height)), pointerId: 1 });
      const [from, key] = [createRandomPointer(), pickRandom(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+", "-", "End", "Escape", "Enter"])];
      const events = pickRandom([
        [new WheelEvent("wheel", { ...from, ctrlKey: true, deltaY: randomBelow(200) - 120 })],
        [new KeyboardEvent("keydown", { key })],
        ["pointermove", "pointerdown", "pointerup"].map((type) => new PointerEvent(type, from)),
        ["pointerdown", "pointermove", "pointerup"].map((type) => new PointerEvent(type, createRandomPointer())),
      ]);
      events.forEach((event) => canvas.dispatchEvent(event));
    }),
  ];
  for (let i = 0; i < count; i++) {
    pickRandom(actions)();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

test("thousands of random actions leave a correct figure and leak no memory", async ({ page, openPage, context }) => {
  test.setTimeout(600_000);
  await openPage();
  const session = await context.newCDPSession(page);
  const runRound = async (seed) => {
    await page.evaluate(performRandomActions, { seed, count: 1000 });
    await expect(page.locator("#failure")).toBeHidden();

    // From any state, the controls must still produce the correct figure.
    await page.locator("#tabs button").first().click();
    await page.getByLabel("Take away").fill("{3, n, n+3}");
    await page.getByRole("spinbutton").fill("9");
    // `readStrips` requires two strips coloured by value.
    await page.getByLabel("Pass rule").selectOption("movable");
    await page.getByRole("checkbox", { name: "who wins" }).uncheck();
    await page.getByLabel("lock scale").uncheck();
    await page.getByRole("button", { name: "Fit" }).click();
    await waitUntilIdle(page);
    const visibleRange = await readVisibleRange(page);
    const { g0, g1 } = computeReferenceStrips([3, 9, 12], "movable", visibleRange.count);
    expect(readStrips(await readCanvasPixels(page), await readLegendColours(page), visibleRange)).toMatchObject({ g0, g1 });

    await session.send("HeapProfiler.collectGarbage");
    return {
      js: (await session.send("Runtime.getHeapUsage")).usedSize,
      nodes: (await session.send("Memory.getDOMCounters")).nodes,
      // Wasm memory never shrinks, so this is its peak.
      wasm: await page.evaluate(`modules.nimscope.default().then((wasm) => wasm.memory.buffer.byteLength)`),
    };
  };
  await runRound(1);
  const before = await runRound(2);
  const after = await runRound(2);
  expect(after.js).toBeLessThan(before.js + 2e6);
  expect(after.nodes).toBeLessThan(before.nodes * 1.5);
  expect(after.wasm).toBeLessThan(before.wasm * 1.5);
});

/** Runs in the page: returns the control values and canvas descriptions, omitting those of a busy view. */
function captureVisibleState() {
  document.activeElement.blur();
  const findVisible = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  // Hover state, rejected text and open menus are not persisted, so clear them.
  document.querySelectorAll(".menu").forEach((menu) => (menu.open = false));
  findVisible("canvas").forEach((canvas) => canvas.dispatchEvent(new PointerEvent("pointerleave")));
  const hasPendingWork = modules.core.page.step();
  dispatchEvent(new Event("resize"));
  const isBusy = hasPendingWork || document.body.matches(".stale") || findVisible("progress").length > 0;
  const readControlValues = (controls) => controls.map((element) => [element.name, element.type === "checkbox" ? element.checked : element.value]);
  const controls = findVisible("main :is(select, input):not([name=go], [type=range])");
  return {
    view: document.querySelector("#tabs [aria-current]").value,
    game: readControlValues(controls.filter((element) => !element.closest(".view"))),
    ...(!isBusy && {
      controls: readControlValues(controls),
      descriptions: findVisible("#scale, #folded, #members, #trail").map((canvas) => canvas.ariaLabel),
    }),
  };
}

test.describe("on a touch screen", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("after random actions, taps and Back, a reload restores the visible state", async ({ page, openPage }) => {
    test.setTimeout(600_000);
    await openPage();
    // Add history entries, so that Back never leaves the page.
    await page.evaluate(() => [...Array(20).keys()].forEach((n) => (location.hash = `n=${n + 1}`)));
    for (let seed = 1; seed <= 40; seed++) {
      await page.evaluate(performRandomActions, { seed: seed * 7919, count: 12 });
      if (seed % 4 === 0) await page.goBack();
      const canvas = page.locator(".view:visible canvas:visible").first();
      if (seed % 2 === 1 && (await canvas.count()) > 0) await canvas.tap({ position: { x: 60 + 7 * seed, y: 50 }, force: true });
      const before = await page.evaluate(captureVisibleState);
      await page.reload();
      await page.locator("#tabs button").first().waitFor();
      await expect.poll(() => page.evaluate(captureVisibleState), `round ${seed}`).toMatchObject(before);
    }
  });
});
