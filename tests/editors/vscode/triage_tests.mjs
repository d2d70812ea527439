// The commands that act on a whole log.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { retryUntilPasses } from './editor.mjs';

const inserted = 'inserted libc.so ahead of every older entry';

export async function runTriageTests({ test, editor, project }) {
  const { page } = editor;

  /** Waits until the rows of the active filtered view show the log lines `expected`. */
  function expectRowNumbers(expected) {
    return retryUntilPasses(async () => {
      const [heading, ...rows] = await editor.getTexts('.editor-group-container.active .view-line');
      assert.match(heading, /of 7 lines/);
      assert.deepEqual(
        rows.map((row) => parseInt(row)),
        expected,
      );
    });
  }

  async function selectRow(name, line) {
    await editor.quickOpen(`:${line}`, new RegExp(`go to line ${line}\\b`, 'i'));
    await editor.expectCursor(name, line);
  }

  await test('the summary lists statements by count, and leads to the log and the source', async () => {
    await editor.openFile('run.log', 1);
    await editor.runCommand('tracelsp: Summarize Log by Statement');
    await editor.expectVisible('.view-line', '4 statements in 7 lines');
    await editor.expectVisible('.view-line', /2\s+debug\s+2-5\s+cache.cpp:8/);
    await editor.expectCursor('run.log (summary)', 3);
    await editor.pressKeys('Enter');
    await editor.expectCursor('run.log', 2);
    await page.getByRole('tab', { name: 'run.log (summary)' }).click();
    await editor.expectCursor('run.log (summary)', 3);
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 8);
  });

  await test('a filter takes terms, and an uncertain row lists its statements', async () => {
    await editor.openFile('run.log', 1);
    await editor.runCommand('tracelsp: Filter Log');
    await page.getByPlaceholder('level:warning+').fill('-category:cache status:exact,ambiguous');
    await editor.pressKeys('Enter');
    await expectRowNumbers([3, 6]);
    await selectRow('run.log (filter)', 3);
    await editor.pressKeys('F12');
    await editor.expectPickerRows(/pool.cpp:6/, /pool.cpp:10/);
  });

  await test('Hide This Statement accumulates, and Show Only This Statement replaces', async () => {
    await editor.openFile('run.log', 2);
    await editor.runCommand('tracelsp: Hide This Statement');
    await expectRowNumbers([1, 3, 4, 6, 7]);
    await selectRow('run.log (filter)', 2);
    await editor.runCommand('tracelsp: Hide This Statement');
    await expectRowNumbers([3, 4, 6]);
    await selectRow('run.log (filter)', 2);
    await editor.runCommand('tracelsp: Show Only This Statement');
    await expectRowNumbers([3]);
    await selectRow('run.log (filter)', 2);
    await editor.pressKeys('Enter');
    await editor.expectCursor('run.log', 3);
  });

  await test("a source shows which messages never printed, and a statement's values", async () => {
    await editor.openFile('run.log', 2);
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 8);
    await editor.expectVisible('.view-line', /bytes.*2\shits/);
    await editor.expectVisible('.view-line', /expanding.*never\sprinted/);
    await editor.runCommand("tracelsp: Show This Statement's Values");
    await editor.expectVisible('.view-line', /^Line\s+Name\s+weigh\(Size\)$/);
    await editor.expectVisible('.view-line', /^5\s+libz.so\s+128$/);
  });

  await test('the next and previous hit follow one statement', async () => {
    await editor.openFile('run.log', 2);
    await editor.pressKeys('Control+Alt+PageDown');
    await editor.expectCursor('run.log', 5);
    await editor.expectVisible('.codelens-decoration', 'Name = libz.so');
    await editor.runCommand('tracelsp: Step to Previous Hit of This Statement');
    await editor.expectVisible('.codelens-decoration', 'Name = libm.so');
    await editor.expectCursor('run.log', 2);
  });

  await test('a comparison opens both logs at the first divergence, beside the source', async () => {
    fs.writeFileSync(`${project}/good.log`, `${inserted}\nthe least recently used was libm.so\n`);
    fs.writeFileSync(
      `${project}/bad.log`,
      `noise\n${inserted}\nexpanding $(add) in __init__ for x\n`,
    );
    await editor.expectVisible('[role=treeitem]', 'bad.log');
    await editor.openFile('bad.log', 1);
    await editor.openFile('good.log', 1);
    await editor.runCommand('tracelsp: Compare with Another Log');
    await editor.expectPickerRows(/bad.log/, /Browse/);
    await editor.pressKeys('Enter');
    await editor.expectVisible('.codelens-decoration', 'good.log:2 continues here');
    await editor.expectVisible('.codelens-decoration', 'bad.log:3 continues here');
    await editor.expectCursor('good.log', 2);
    await page.locator('.editor-group-container').nth(1).locator('.tab.active').click();
    await editor.expectCursor('bad.log', 3);
  });
}
