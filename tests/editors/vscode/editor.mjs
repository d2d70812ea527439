// A page object for VS Code's window: sends keys and clicks, and reads visible text.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

const timeoutMs = Number(process.env.TIMEOUT_SECONDS ?? 120) * 1000;
/** The timeout of one attempt inside `retryUntilPasses`. */
export const attemptOptions = { timeout: timeoutMs / 4 };

/** Runs `attempt` until it no longer throws. */
export async function retryUntilPasses(attempt) {
  for (const deadline = Date.now() + timeoutMs; ; await setTimeout(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const normalizeSpaces = (text) => text.replace(/\s+/g, ' ').trim();

/** Matches only `label`, with or without the ellipsis of a command that prompts. */
const createLabelPattern = (label) => new RegExp(`^${label.replace(/\W/g, '\\$&')}(\\.{3})?$`);

export class Editor {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(timeoutMs);
    this.input = page.locator('.quick-input-box input');
  }

  async pressKeys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Returns the visible texts under `selector`, ordered from top to bottom. */
  async getTexts(selector) {
    const texts = await this.page
      .locator(selector)
      .filter({ visible: true })
      .evaluateAll((nodes) =>
        nodes
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .map((node) => node.innerText),
      );
    return texts.map(normalizeSpaces);
  }

  expectVisible(selector, text) {
    return this.page
      .locator(selector, { hasText: text })
      .filter({ visible: true })
      .first()
      .waitFor();
  }

  expectHidden(selector, text) {
    return retryUntilPasses(async () =>
      assert.doesNotMatch((await this.getTexts(selector)).join('\n'), new RegExp(text)),
    );
  }

  /** Looks in the notification center, because a toast expires while a large file loads. */
  async expectNotification(text) {
    await this.runCommand('Notifications: Show Notifications');
    await this.expectVisible('.notifications-center .notification-list-item', text);
    await this.runCommand('Notifications: Clear All Notifications');
  }

  async reloadWindow() {
    const reloaded = this.page.waitForEvent('load');
    await this.runCommand('Developer: Reload Window');
    await reloaded;
  }

  async clickTerminalLink(text) {
    await this.page.keyboard.down('Control');
    await this.page.mouse.click(...(await this.getTextPosition('.xterm-rows > div', text)));
    await this.page.keyboard.up('Control');
  }

  /** Types `text` into Quick Open, and accepts the first row whose label matches `labelPattern`. */
  async quickOpen(text, labelPattern, labelSelector = '.label-name') {
    const label = this.page.locator(labelSelector, { hasText: labelPattern });
    // Quick Open closes when it loses focus, and does not list commands registered later.
    await retryUntilPasses(async () => {
      await this.pressKeys('F1');
      await this.page.getByPlaceholder('Type the name of a command').waitFor(attemptOptions);
      await this.input.fill(text, attemptOptions);
      // Enter would go into the file if Quick Open had just closed.
      await this.page
        .locator('.quick-input-list .monaco-list-row', { has: label })
        .first()
        .click({ position: { x: 60, y: 10 }, ...attemptOptions });
    });
    await this.page.mouse.move(0, 0);
  }

  /** `command` is a whole title: the palette lists a recently used one first if it contains it. */
  runCommand(command) {
    // A row without a highlight belongs to the unfiltered list, which is about to be replaced.
    return this.quickOpen(
      `>${command}`,
      createLabelPattern(command),
      '.label-name:has(.highlight)',
    );
  }

  async openFile(file, line, column = 1) {
    await this.quickOpen(`${file}:${line}:${column}`, createLabelPattern(file));
    await this.expectCursor(file, line);
  }

  expectCursor(file, line) {
    return retryUntilPasses(async () => {
      assert.deepEqual(
        await this.getTexts('.editor-group-container.active .tab.active .label-name'),
        [file],
      );
      assert.match(
        (await this.getTexts('#status\\.editor\\.selection'))[0],
        new RegExp(`^Ln ${line},`),
      );
    });
  }

  /** Waits until the picker's rows match `patterns`, one each. */
  expectPickerRows(...patterns) {
    return retryUntilPasses(async () => {
      const rows = await this.getTexts('.quick-input-list .monaco-list-row');
      assert.equal(rows.length, patterns.length, rows.join('\n'));
      patterns.forEach((pattern, index) => assert.match(rows[index], pattern));
    });
  }

  /** Returns the screen coordinates of `text`, in the first line under `selector` that has it. */
  getTextPosition(selector, text) {
    return this.page
      .locator(selector, { hasText: text })
      .first()
      .evaluate((line, text) => {
        let offset = line.textContent.replace(/\s/g, ' ').indexOf(text) + (text.length >> 1);
        const walker = line.ownerDocument.createTreeWalker(line, 4 /* text nodes */);
        while (offset >= walker.nextNode().length) offset -= walker.currentNode.length;
        const range = line.ownerDocument.createRange();
        range.setStart(walker.currentNode, offset);
        range.setEnd(walker.currentNode, offset + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }, text);
  }

  /** Holds the mouse over `text` until a hover shows `expected`. */
  expectHover(selector, text, expected) {
    return retryUntilPasses(async () => {
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(...(await this.getTextPosition(selector, text)), { steps: 2 });
      const hover = this.page
        .locator('.monaco-hover', { hasText: expected })
        .filter({ visible: true });
      await hover.first().waitFor(attemptOptions);
    });
  }

  writeClipboard(text) {
    return this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  }

  expectClipboard(pattern) {
    return retryUntilPasses(async () =>
      assert.match(await this.page.evaluate(() => navigator.clipboard.readText()), pattern),
    );
  }

  /** Closes every editor, picker and notification. */
  async reset() {
    // A dismissed picker restores its editor asynchronously, possibly after that was closed.
    await retryUntilPasses(async () => {
      await this.pressKeys('Escape');
      // The restored editor may also take the focus, and with it keys that were meant for a command.
      const modifiedTab = this.page.locator('.tabs-container .tab.dirty').first();
      if (await modifiedTab.isVisible()) {
        await modifiedTab.click(attemptOptions);
        await this.runCommand('View: Revert and Close Editor');
      }
      await this.runCommand('View: Close All Editors');
      await this.page
        .locator('.tabs-container .tab')
        .first()
        .waitFor({ state: 'hidden', ...attemptOptions });
    });
  }
}
