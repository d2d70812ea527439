// From a log's line to its statement.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { retryUntilPasses } from './editor.mjs';

const inserted = 'inserted libc.so ahead of every older entry';
const leastRecent = 'the least recently used was libm.so';

export async function runLogTests({ test, editor, testDirectory, project }) {
  const { page } = editor;

  await test('a log has hints and hover, and F12 goes to the statement', async () => {
    await editor.openFile('run.log', 2);
    await editor.expectVisible('.view-line', 'cache.cpp:14');
    await editor.expectHover('.view-line', 'shared cache', 'weigh(Size)');
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 8);
    await editor.expectVisible('.codelens-decoration', '2 messages, 2 fired');
  });

  await test('a log that grows is followed', async () => {
    fs.writeFileSync(`${project}/growing.log`, `${inserted}\n`);
    await editor.expectVisible('[role=treeitem]', 'growing.log');
    await editor.openFile('growing.log', 1);
    await editor.expectVisible('.view-line', 'cache.cpp:14');
    fs.appendFileSync(`${project}/growing.log`, `${leastRecent}\n`);
    await editor.expectVisible('.view-line', 'cache.cpp:10');
    await editor.openFile('cache.cpp', 10);
    await editor.expectHover('.view-line', 'recently', 'last at growing.log:2');
  });

  await test('what is not exact is listed and marked', async () => {
    await editor.openFile('run.log', 6);
    await editor.pressKeys('F12');
    await editor.expectPickerRows(/ambiguous.*pool\.cpp:6/, /ambiguous.*pool\.cpp:10/);
    await editor.pressKeys('ArrowDown', 'Enter');
    await editor.expectCursor('pool.cpp', 10);
    await editor.openFile('run.log', 4);
    await editor.pressKeys('F12');
    await editor.expectVisible(
      '.notification-list-item',
      'No statement in this workspace prints that',
    );
    await editor.openFile('run.log', 7);
    await editor.pressKeys('F12');
    await editor.expectPickerRows(/approximate.*cache\.cpp:14/);
  });

  await test('F12 and Go to Definition work in an untitled buffer', async () => {
    await editor.pressKeys('Control+Alt+n');
    await editor.expectCursor('Untitled-1', 1);
    await page.keyboard.insertText(leastRecent);
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 10);
    await editor.pressKeys('Control+w');
    await editor.expectVisible('.view-line', leastRecent);
    await editor.runCommand('Go to Definition');
    await editor.expectCursor('cache.cpp', 10);
    await page.locator('.tab', { hasText: 'Untitled-1' }).click();
    await editor.runCommand('View: Revert and Close Editor');
  });

  await test('F12 works in the Output panel', async () => {
    await editor.writeClipboard(`[build] ${inserted}`);
    await editor.runCommand('Print the Clipboard in the Output Panel');
    await page.mouse.click(...(await editor.getTextPosition('.panel .view-line', 'ahead of')));
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 14);
    await editor.pressKeys('Control+j');
  });

  await test('a selection in any file, or the clipboard, goes to the statement', async () => {
    fs.writeFileSync(`${project}/report.md`, `Saw "${inserted}", then: ${leastRecent}`);
    await editor.expectVisible('[role=treeitem]', 'report.md');
    await editor.openFile('report.md', 1, inserted.length + 15);
    // The editor may show the file before it has the cursor's column and the focus.
    const status = '#status\\.editor\\.selection';
    await retryUntilPasses(async () => {
      await editor.pressKeys('Shift+End');
      assert.match((await editor.getTexts(status))[0], RegExp(`\\(${leastRecent.length} selected`));
    });
    await editor.runCommand('tracelsp: Go to Statement');
    await editor.expectCursor('cache.cpp', 10);
    await editor.writeClipboard(`${inserted}\r\n`);
    await editor.runCommand('tracelsp: Go to Statement from Clipboard');
    await editor.expectCursor('cache.cpp', 14);
  });

  await test('messages in the terminal are links', async () => {
    await editor.runCommand('Terminal: Create New Terminal (In Active Workspace)');
    await editor.expectVisible('.xterm-rows', /[#$]/);
    await page.keyboard.type(`cat '${project}/run.log'\n`);
    await editor.expectHover('.xterm-rows > div', 'recently', 'Go to cache.cpp:10');
    await editor.clickTerminalLink('recently');
    await editor.expectCursor('cache.cpp', 10);
    const [x, y] = await editor.getTextPosition('.xterm-rows > div', '12:00:01');
    await page.mouse.click(x, y, { clickCount: 3 });
    await editor.runCommand('tracelsp: Go to Statement from Terminal Selection');
    await editor.expectCursor('cache.cpp', 14);
    await editor.runCommand('Terminal: Kill All Terminals');
  });

  async function runInTerminal(command) {
    await editor.runCommand('Terminal: Create New Terminal (In Active Workspace)');
    await editor.expectVisible('.xterm-rows', /[#$]/);
    await page.keyboard.type(`cd '${project}'; clear; ${command}\n`);
  }

  await test('a path inside a message in the terminal keeps its own link', async () => {
    await runInTerminal('echo inserted ./debug.h:3 ahead of every older entry; echo finished');
    await editor.expectVisible('.xterm-rows > div', /^finished/);
    await editor.expectHover('.xterm-rows > div', 'every older', 'Go to cache.cpp:14');
    await editor.expectHover('.xterm-rows > div', 'debug.h', 'Open file');
    await editor.clickTerminalLink('debug.h');
    await editor.expectCursor('debug.h', 3);
    await editor.runCommand('Terminal: Kill All Terminals');
  });

  await test('stack frames in the terminal are links', async () => {
    await runInTerminal('cat crash.log');
    await editor.expectHover('.xterm-rows > div', 'growWriters', 'Go to pool.cpp:10');
    await editor.clickTerminalLink('growWriters');
    await editor.expectCursor('pool.cpp', 10);
    await editor.runCommand('Terminal: Kill All Terminals');
  });

  await test('a breakpoint counts the earlier hits, and prompts between duplicates', async () => {
    await editor.openFile('run.log', 5);
    await editor.runCommand('tracelsp: Copy gdb Breakpoint');
    await editor.expectClipboard(/cache\.cpp:8/);
    await editor.runCommand('tracelsp: Copy lldb Breakpoint');
    await editor.expectClipboard(/cache\.cpp', False\), 8\)/);
    await editor.openFile('run.log', 6);
    await editor.runCommand('tracelsp: Copy gdb Breakpoint');
    await editor.expectPickerRows(/pool\.cpp:6/, /pool\.cpp:10/);
    await editor.pressKeys('ArrowDown', 'Enter');
    await editor.expectClipboard(/pool\.cpp:10/);
    await editor.expectCursor('run.log', 6);
  });

  await test('F12 with a word selected goes to the statement of its line', async () => {
    await editor.openFile('run.log', 2);
    await page.mouse.dblclick(...(await editor.getTextPosition('.view-line', 'shared')));
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 8);
    await editor.openFile('run.log', 3, 20);
    await editor.pressKeys('Shift+End', 'F12');
    await editor.expectCursor('cache.cpp', 10);
  });

  await test('the choices offer the location of the text', async () => {
    await editor.writeClipboard('the volume sda has no space remaining');
    await editor.runCommand('tracelsp: Go to Statement from Clipboard');
    await editor.expectPickerRows(/disk\.c:5/, /disk\.c:7/, /its text.*disk\.c:3/);
    await editor.pressKeys('ArrowUp', 'Enter');
    await editor.expectCursor('disk.c', 3);
  });

  await test('a rotated log has hints', async () => {
    fs.writeFileSync(`${project}/old.log.1`, `${leastRecent}\n`);
    await editor.expectVisible('[role=treeitem]', 'old.log.1');
    await editor.openFile('old.log.1', 1);
    await editor.expectVisible('.view-line', 'cache.cpp:10');
  });

  const paddingBySize = {
    '300,000 lines': '\n'.repeat(300_000),
    '30 MB': `${'0'.repeat(999)}\n`.repeat(30_000),
  };
  for (const [size, padding] of Object.entries(paddingBySize)) {
    await test(`a log of ${size} has hover and hit counts, and a notice about hints`, async () => {
      const name = `large${padding.length}.log`;
      fs.writeFileSync(`${project}/${name}`, `${leastRecent}\n${padding}`);
      await editor.expectVisible('[role=treeitem]', name);
      await editor.openFile(name, 1);
      await editor.expectNotification('has no hints');
      await editor.expectHover('.view-line', 'recently', 'Name');
      await editor.pressKeys('F12');
      await editor.expectVisible('.codelens-decoration', '2 messages, 1 fired');
    });
  }

  await test("a lone CR ends a line, as in the editor's line numbers", async () => {
    fs.writeFileSync(`${project}/progress.log`, `10%\r20%\r${inserted}\n${leastRecent}\n`);
    await editor.expectVisible('[role=treeitem]', 'progress.log');
    await editor.openFile('progress.log', 4);
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 10);
    await editor.expectHover('.view-line', 'recently', 'progress.log:4');
  });

  await test('hit counts follow a hidden log outside the workspace, also after a reload', async () => {
    const path = `${testDirectory}/outside.log`;
    fs.writeFileSync(path, `${leastRecent}\n`);
    await editor.quickOpen(path, /^outside\.log$/);
    await editor.expectVisible('.view-line', 'cache.cpp:10');
    await editor.pressKeys('F12');
    await editor.expectVisible('.codelens-decoration', '2 messages, 1 fired');
    fs.appendFileSync(path, 'evicting the entry a from the shared cache to free 1 bytes\n');
    await editor.expectVisible('.codelens-decoration', '2 messages, 2 fired');
    await editor.reloadWindow();
    await editor.expectVisible('.codelens-decoration', '2 messages, 2 fired');
    await page.locator('.tab', { hasText: 'outside.log' }).click({ button: 'middle' });
    await editor.expectHidden('.codelens-decoration', 'fired');
  });
}
