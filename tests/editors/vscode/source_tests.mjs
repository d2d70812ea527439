// Features in a source file, and search.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { attemptOptions, retryUntilPasses } from './editor.mjs';

export async function runSourceTests({
  test,
  editor,
  testDirectory,
  project,
  whileServerIsPaused,
}) {
  const { page } = editor;

  async function search(query) {
    await editor.runCommand('tracelsp: Search Messages');
    await page.getByPlaceholder('Words of a message').fill(query);
  }

  await test('hover shows what a message prints and how to switch it on', async () => {
    await editor.openFile('cache.cpp', 1);
    await editor.expectHover('.view-line', 'expanding', '-debug-only=cache');
    await editor.expectVisible('.monaco-hover', 'expanding $(add) in __init__ for {Name}');
  });

  await test("the lens and the command list a function's messages", async () => {
    await editor.openFile('cache.cpp', 14);
    await editor.runCommand('tracelsp: List Messages of This Function');
    await editor.expectPickerRows(/^inserted \{Name\}/, /^expanding \$\(add\) in __init__/);
    await editor.pressKeys('ArrowDown', 'Enter');
    await editor.expectCursor('cache.cpp', 15);
    await page.locator('.codelens-decoration a', { hasText: '2 messages' }).first().click();
    await editor.expectPickerRows(/^evicting the entry .*line 8/, /^the least recently used/);
  });

  await test("search keeps the server's order, previews, and navigates or restores the editor", async () => {
    await editor.openFile('debug.h', 3);
    await search('entry evicting');
    await editor.expectPickerRows(/pool\.cpp:14/, /cache\.cpp:8/);
    await editor.expectVisible('.view-line', 'void weighIn');
    await editor.pressKeys('Escape');
    await editor.expectCursor('debug.h', 3);
    await retryUntilPasses(async () =>
      assert.deepEqual(await editor.getTexts('.tab .label-name'), ['debug.h']),
    );
    await editor.pressKeys('ArrowDown');
    await editor.expectCursor('debug.h', 4);
    await search('evicting the entry');
    await editor.expectPickerRows(/cache\.cpp:8/, /pool\.cpp:14/);
    await editor.pressKeys('ArrowDown', 'Enter');
    await editor.expectCursor('pool.cpp', 14);
  });

  await test('search takes a pasted log line or a regex', async () => {
    await search('[12:00:02] the least recently used was libm.so');
    await editor.expectPickerRows(/cache\.cpp:10/);
    await page.getByLabel('Use Regular Expression').click();
    await editor.input.fill('(');
    await editor.expectVisible('.quick-input-title', 'missing )');
    await editor.input.fill('^(inserted|expanding)');
    await editor.expectPickerRows(/cache\.cpp:14/, /cache\.cpp:15/);
  });

  await test("Copy How to Switch On after the semicolon takes that line's statement", async () => {
    await editor.openFile('cache.cpp', 10);
    await editor.writeClipboard('');
    await editor.pressKeys('End');
    await editor.runCommand('tracelsp: Copy How to Switch On');
    await editor.expectClipboard(/^-debug-only=lru$/);
  });

  await test('the context menu and the palette copy how to switch messages on', async () => {
    await editor.writeClipboard('');
    await editor.openFile('cache.cpp', 10);
    await page.mouse.click(...(await editor.getTextPosition('.view-line', 'recently')), {
      button: 'right',
    });
    await page.getByRole('menuitem', { name: 'Log Messages' }).hover();
    await page.getByRole('menuitem', { name: 'Copy How to Switch On', exact: true }).hover();
    await editor.pressKeys('Enter');
    await editor.expectClipboard(/^-debug-only=lru$/);
    await editor.runCommand("tracelsp: Copy How to Switch On This Function's Messages");
    await editor.expectClipboard(/^-debug-only=cache,lru$/);
  });

  await test('the Messages view follows the active file and its unsaved edits', async () => {
    const rows = '.pane:has([aria-label^="Messages "]) .monaco-list-row';
    await editor.openFile('pool.cpp', 1);
    await editor.runCommand('Explorer: Focus on Messages View');
    await editor.expectVisible(rows, 'growReaders');
    await editor.openFile('cache.cpp', 14);
    await editor.pressKeys('Control+Shift+K');
    await retryUntilPasses(async () => {
      const starts = (await editor.getTexts(rows)).map((row) => row.split(/[ \d]/)[0]);
      assert.deepEqual(starts, ['evict', 'evicting', 'the', 'insert', 'expanding']);
    });
    await editor.runCommand('File: Revert File');
    await editor.expectVisible(rows, 'inserted');
    const row = page.locator(rows, { hasText: 'least recently' });
    await row.click();
    await editor.expectCursor('cache.cpp', 10);
    await row.getByLabel('Copy How to Switch On').click();
    await editor.expectClipboard(/^-debug-only=lru$/);
  });

  await test('.tracelsp.json is completed from its schema', async () => {
    fs.writeFileSync(`${project}/.tracelsp.json`, '{}');
    await page.getByRole('treeitem', { name: '.tracelsp.json' }).dblclick();
    await editor.expectCursor('.tracelsp.json', 1);
    await editor.openFile('.tracelsp.json', 1, 2);
    await retryUntilPasses(async () => {
      await editor.pressKeys('Escape', 'Control+Space');
      await page.locator('.suggest-widget', { hasText: 'exclude' }).waitFor(attemptOptions);
    });
  });

  await test('an error in .tracelsp.json is marked once, until it is corrected', async () => {
    const expectErrorCount = (count) =>
      retryUntilPasses(async () => {
        const [counts] = await editor.getTexts('#status\\.problems');
        assert.equal(Number(counts.split(' ')[0]) + Number(counts.split(' ')[1]), count);
      });
    // The schema finds the first error too; only the server finds the second.
    const rules = ['"names": "a", "levle": "info"', '"names": "b", "levels": "absent", "level": 1'];
    fs.writeFileSync(
      `${project}/.tracelsp.json`,
      `{"rules": [ // A comment.\n{${rules[0]}},\n{${rules[1]}},\n]}`,
    );
    await page.getByRole('treeitem', { name: '.tracelsp.json' }).dblclick();
    await editor.expectHover('.view-line', 'levle', 'is not allowed');
    await expectErrorCount(2);
    await editor.openFile('.tracelsp.json', 3);
    await editor.pressKeys('Control+Shift+K');
    await expectErrorCount(1);
    await editor.openFile('.tracelsp.json', 2);
    await editor.pressKeys('Control+Shift+K');
    await expectErrorCount(0);
    await editor.pressKeys('Control+s');
  });

  await test('Enter before the results arrive opens the best result', async () => {
    await search('worker');
    await editor.expectPickerRows(/pool\.cpp:6/, /pool\.cpp:10/);
    await whileServerIsPaused(async () => {
      await editor.input.fill('least recently');
      await editor.pressKeys('Enter');
      await editor.expectVisible('.quick-input-progress.active', '');
    });
    await editor.expectCursor('cache.cpp', 10);
  });

  await test('a previewed file leaves the results when it is deleted', async () => {
    fs.writeFileSync(`${project}/temporary.c`, 'void f(void) { printf("an ephemeral text"); }');
    await retryUntilPasses(async () => {
      await search('ephemeral');
      await page.locator('.view-line', { hasText: 'ephemeral' }).waitFor(attemptOptions);
    });
    await editor.pressKeys('Escape');
    await editor.expectHidden('.tab .label-name', 'temporary');
    fs.rmSync(`${project}/temporary.c`);
    await retryUntilPasses(async () => {
      await search('ephemeral');
      await page.locator('.quick-input-title', { hasText: '0 found' }).waitFor(attemptOptions);
    });
  });

  await test('search takes terms, and an empty answer gives its reason', async () => {
    await search('category:lru');
    await editor.expectPickerRows(/least recently used/);
    await editor.input.fill('function:evikt');
    await editor.expectVisible('.quick-input-title', 'similar names: evict');
    await editor.pressKeys('Escape');
    fs.writeFileSync(`${project}/legacy.c`, 'void f() { puts("caf\xe9 is closed"); }', 'latin1');
    await editor.writeClipboard('zzz qqq');
    await retryUntilPasses(async () => {
      await editor.runCommand('tracelsp: Go to Statement from Clipboard');
      await page.getByText('legacy.c: not valid UTF-8').first().waitFor(attemptOptions);
    });
    fs.rmSync(`${project}/legacy.c`);
  });

  await test('the Messages view and the lenses follow a change of the language mode', async () => {
    fs.writeFileSync(`${project}/kernel.tmpl`, '\n\nvoid launch() { printf("launching a grid"); }');
    await editor.expectVisible('[role=treeitem]', 'kernel.tmpl');
    await editor.openFile('kernel.tmpl', 1);
    await editor.runCommand('Change Language Mode');
    await page.getByPlaceholder('Select Language Mode').fill('C++');
    await editor.expectVisible('.quick-input-list .monaco-list-row.focused', '(cpp)');
    await editor.pressKeys('Enter');
    // VS Code cancels its scheduled lens request if the editor loses the focus.
    await editor.expectVisible('.codelens-decoration', '1 message');
    await editor.runCommand('Explorer: Focus on Messages View');
    await editor.expectVisible('.pane .monaco-list-row', 'launching a grid');
  });

  await test('a second workspace folder is ranked with the first, and rows name theirs', async () => {
    fs.mkdirSync(`${testDirectory}/second`);
    fs.writeFileSync(
      `${testDirectory}/second/net.c`,
      'void up(void) { printf("no worker is listening\\n"); }',
    );
    await editor.writeClipboard(`${testDirectory}/second`);
    await editor.runCommand("Add the Clipboard's Folder to the Workspace");
    await page.getByRole('button', { name: 'Yes', exact: true }).click(); // Trusts it.
    await editor.expectVisible('[role=treeitem]', 'second');
    await search('worker');
    await editor.expectPickerRows(
      /my project · pool\.cpp:6/,
      /my project · pool\.cpp:10/,
      /second · net\.c:1/,
    );
  });
}
