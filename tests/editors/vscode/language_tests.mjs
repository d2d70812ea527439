// Lint reports, and a language other than C++ beside its own server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { attemptOptions, retryUntilPasses } from './editor.mjs';

export async function runLanguageTests({ test, editor, project, workspace }) {
  const { page } = editor;

  /** Runs `body` with a source file that the other tests do not see. */
  async function runWithSource(name, lines, body) {
    fs.writeFileSync(`${project}/${name}`, `${lines.join('\n')}\n`);
    try {
      await editor.expectVisible('[role=treeitem]', name);
      await body();
    } finally {
      fs.rmSync(`${project}/${name}`);
    }
  }

  const mill = [
    'function weighGrain(sacks: number): number {',
    '  return sacks * 25;',
    '}',
    'export function grind(sacks: number): void {',
    '  console.log(`grinding ${weighGrain(sacks)} kilograms of rye`);',
    '}',
  ];
  await test("TypeScript has messages, and keeps its own server's features", () =>
    runWithSource('mill.ts', mill, async () => {
      await editor.openFile('mill.ts', 5, 30);
      await editor.expectVisible('.codelens-decoration', '1 message');
      await editor.expectHover('.view-line', 'kilograms', 'grinding {weighGrain(sacks)} kilograms');
      await editor.expectHover(
        '.view-line',
        'weighGrain(sacks)',
        'function weighGrain(sacks: number)',
      );
      await editor.pressKeys('F12');
      await editor.expectCursor('mill.ts', 1);
      await editor.runCommand('Go to Symbol in Editor');
      await editor.expectPickerRows(/^weighGrain/, /^grind/);
      await editor.pressKeys('Escape');
      await editor.writeClipboard('grinding 50 kilograms of rye');
      await editor.runCommand('tracelsp: Go to Statement from Clipboard');
      await editor.expectCursor('mill.ts', 5);
    }));

  const usb = [
    'void f() {',
    '  printf("there is no companion"',
    '         "for this endpoint\\n");',
    '}',
  ];
  await test('a lint report has a quick fix', () =>
    runWithSource('usb.c', usb, async () => {
      await editor.openFile('usb.c', 2, 12);
      await page.locator('.squiggly-warning').first().waitFor();
      // The menu lists the actions that exist when it opens, so each attempt opens it again.
      const rows = '.action-widget .monaco-list-row';
      await retryUntilPasses(async () => {
        await editor.pressKeys('Escape', 'Control+Period');
        await page.locator(rows, { hasText: 'space' }).first().waitFor(attemptOptions);
        for (let remaining = await page.locator(rows).count(); remaining > 0; --remaining) {
          if ((await editor.getTexts(`${rows}.focused`)).join().includes('space')) break;
          await editor.pressKeys('ArrowDown');
        }
        assert.match((await editor.getTexts(`${rows}.focused`)).join(), /space/);
      });
      await editor.pressKeys('Enter');
      await editor.expectVisible('.view-line', 'companion "');
      await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    }));

  await test('a setting turns lint off', () =>
    runWithSource('hub.c', usb, async () => {
      await editor.openFile('hub.c', 1);
      await page.locator('.squiggly-warning').first().waitFor();
      const content = JSON.parse(fs.readFileSync(workspace, 'utf8'));
      content.settings['tracelsp.lint'] = false;
      fs.writeFileSync(workspace, JSON.stringify(content));
      await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
      // The restarted server answers, and still reports nothing.
      await editor.runCommand('tracelsp: Search Messages');
      await page.getByPlaceholder('Words of a message').fill('companion');
      await editor.expectPickerRows(/hub.c:2/);
      await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    }));
}
