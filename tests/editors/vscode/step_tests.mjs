// Stepping through a log, and logs that are too large for extensions to see.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { retryUntilPasses } from './editor.mjs';

const inserted = 'inserted libc.so ahead of every older entry';
const leastRecent = 'the least recently used was libm.so';
const labelSelector = '.codelens-decoration:has(.codicon-debug-stackframe)';

export async function runStepTests({ test, editor, project, whileServerIsPaused }) {
  const { page } = editor;
  const expectStepLabels = (...labels) =>
    retryUntilPasses(async () => assert.deepEqual(await editor.getTexts(labelSelector), labels));

  /** Returns the source line that is rendered directly below the step's label. */
  const getLineBelowLabel = async () => {
    const rows = await editor.getTexts(
      `.editor-group-container.active :is(.view-line, ${labelSelector})`,
    );
    return rows[rows.findIndex((row) => row.startsWith('Name =')) + 1];
  };

  /** Returns the number of editors that have a line with the step's background. */
  const countHighlightedEditors = () =>
    page
      .locator('.editor-group-container .view-overlays:has([class*=TextEditorDecorationType])')
      .count();

  async function createLog(name, text) {
    fs.writeFileSync(`${project}/${name}`, text);
    await editor.expectVisible('[role=treeitem]', name);
    await editor.openFile(name, 1);
  }

  await test('stepping moves through the log while the source follows with the values', async () => {
    await editor.openFile('run.log', 1);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await editor.pressKeys('Alt+F7', 'Alt+F7', 'Alt+F7');
    await expectStepLabels('Name = libz.so, weigh(Size) = 128');
    await editor.expectCursor('run.log', 5);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('ambiguous: 1 of 2 · Count = 8');
    await editor.pressKeys('Control+2');
    await editor.expectCursor('pool.cpp', 6);
    await editor.pressKeys('Shift+Alt+F7');
    await editor.expectCursor('cache.cpp', 8);
    await editor.runCommand('tracelsp: Stop Stepping');
    await expectStepLabels();
  });

  await test('stepping crosses many unrelated lines', async () => {
    fs.writeFileSync(
      `${project}/sparse.out`,
      'kernel: eth0 link is up\n'.repeat(2500) + leastRecent,
    );
    await editor.expectVisible('[role=treeitem]', 'sparse.out');
    await editor.openFile('sparse.out', 1);
    await editor.pressKeys('Alt+F7');
    await editor.expectCursor('sparse.out', 2501);
    await editor.pressKeys('Alt+F7');
    await editor.expectVisible('.notification-list-item', 'No later line');
  });

  await test('stepping continues from the line on which F12 was pressed', async () => {
    await editor.openFile('run.log', 1);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await editor.pressKeys('ArrowDown', 'ArrowDown', 'F12');
    await editor.expectCursor('cache.cpp', 10);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libm.so');
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libz.so, weigh(Size) = 128');
  });

  await test('Stop Stepping discards the queued steps', async () => {
    await editor.openFile('run.log', 1);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await whileServerIsPaused(async () => {
      await editor.pressKeys('Alt+F7', 'Alt+F7', 'Alt+F7');
      await editor.runCommand('tracelsp: Stop Stepping');
      await editor.expectHidden('.statusbar', 'Name =');
    });
    await expectStepLabels();
    // This step is queued behind the others, so it shows where they left the cursor.
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await editor.expectCursor('run.log', 1);
  });

  await test("a step's decorations follow tab switches and edits", async () => {
    await editor.openFile('run.log', 1);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await editor.runCommand('View: Keep Editor');
    await editor.openFile('debug.h', 1);
    await editor.openFile('run.log', 1);
    await retryUntilPasses(async () => assert.equal(await countHighlightedEditors(), 2));
    await editor.pressKeys('Control+2');
    await editor.expectCursor('cache.cpp', 14);
    await editor.pressKeys('Control+Home', 'Enter', 'Enter');
    // The function's own lens moves only after the code lenses have been requested again.
    await page.keyboard.insertText('void added() { printf("a new message"); }');
    await editor.expectVisible('.codelens-decoration', '1 message');
    try {
      await retryUntilPasses(async () => assert.match(await getLineBelowLabel(), /"inserted "/));
    } finally {
      await editor.runCommand('File: Revert File');
    }
  });

  await test('a step onto a line built by several statements shows each', async () => {
    await createLog('pieces.log', 'verifying the superblock of sda: found 3 orphaned inodes\n');
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('ambiguous: 1 of 2 · volume = sda', 'count = 3');
  });

  await test('stepping, hints and F12 work on stack frames', async () => {
    await editor.openFile('crash.log', 1);
    await editor.expectVisible('.view-line', 'pool.cpp:10 growWriters');
    await editor.pressKeys('Alt+F7');
    await editor.expectCursor('crash.log', 2);
    await editor.expectVisible('.view-line', 'int weigh');
    await editor.pressKeys('Control+a', 'F12');
    await editor.expectPickerRows(/cache\.cpp:5/, /cache\.cpp:9/, /pool\.cpp:10/);
    await editor.pressKeys('Escape');
    await editor.openFile('crash.log', 5);
    await editor.pressKeys('F12');
    await editor.expectCursor('pool.cpp', 10);
  });

  await test('a log over 50 MB has a notice, F12, and stepping from the cursor', async () => {
    const filler = `${'.'.repeat(1000)}\n`.repeat(53_000);
    const lines = [inserted, leastRecent, `[1] ${inserted}`, inserted.replace('libc', 'libx')];
    await createLog('huge.log', `${lines.join('\n')}\n${leastRecent}\n${filler}`);
    await editor.expectNotification('a log over 50 MB has no hover');
    await editor.writeClipboard('kept');
    await editor.pressKeys('ArrowDown', 'Control+d', 'F12');
    await editor.expectCursor('cache.cpp', 10);
    await editor.expectClipboard(/^kept$/);
    await editor.openFile('huge.log', 1);
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libc.so');
    await editor.pressKeys('Alt+F7');
    await expectStepLabels('Name = libm.so');
    await editor.expectCursor('huge.log', 2);
    await editor.pressKeys('ArrowDown', 'ArrowDown', 'Alt+F7');
    await expectStepLabels('Name = libx.so');
    // Line 5 has the same text as line 2, so only the user can tell them apart.
    await editor.pressKeys('ArrowDown', 'Alt+F7');
    await editor.expectVisible('.quick-input-title', 'Which line');
    await editor.pressKeys('5', 'Enter');
    await expectStepLabels('Name = libm.so');
  });
}
