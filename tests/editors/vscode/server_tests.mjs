// Selection of the server program, its failures, and coexistence with clangd.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { retryUntilPasses } from './editor.mjs';

/** These run first, and leave the workspace trusted. */
export async function runUntrustedTests({ test, editor, pidFile }) {
  const { page } = editor;
  const name = 'the packaged server runs until the workspace, which names another, is trusted';
  await test(
    name,
    async () => {
      await editor.openFile('cache.cpp', 1);
      await editor.expectVisible('.codelens-decoration', '2 messages');
      await editor.expectVisible('.statusbar', 'Restricted Mode');
      assert(!fs.existsSync(pidFile));
      await editor.runCommand('Workspaces: Manage Workspace Trust');
      await page.getByRole('button', { name: /^Trust\b/ }).click();
      await retryUntilPasses(() => assert(fs.existsSync(pidFile)));
    },
    { always: true },
  );
}

export async function runServerTests({ test, editor, workspace, script, pidFile }) {
  const { page } = editor;

  function useProgram(program) {
    const content = JSON.parse(fs.readFileSync(workspace, 'utf8'));
    fs.writeFileSync(
      workspace,
      JSON.stringify({ ...content, settings: { 'tracelsp.path': program } }),
    );
  }

  async function getClangdResults() {
    await editor.openFile('cache.cpp', 9, 26);
    await editor.pressKeys('F12');
    await editor.expectCursor('cache.cpp', 5);
    const lists = [];
    for (const query of ['@', '#evict']) {
      await editor.pressKeys('F1');
      await editor.input.fill(query);
      await editor.expectVisible(
        '.quick-input-list .monaco-list-row:has(.codicon-symbol-function)',
        'evict',
      );
      lists.push(await editor.getTexts('.quick-input-list .monaco-list-row'));
      await editor.pressKeys('Escape');
    }
    await editor.runCommand('Explorer: Focus on Outline View');
    await editor.expectVisible('.outline-element', 'evict');
    return [...lists, await editor.getTexts('.outline-element')];
  }

  await test('a crash is reported, and the Restart button recovers', async () => {
    await editor.openFile('cache.cpp', 1);
    await editor.expectVisible('.codelens-decoration', '2 messages');
    process.kill(Number(fs.readFileSync(pidFile, 'utf8')), 'SIGKILL');
    await editor.expectVisible('.notification-list-item', 'The tracelsp server crashed');
    await page.getByRole('button', { name: 'Restart', exact: true }).click();
    await editor.expectHover('.view-line', 'expanding', '-debug-only=cache');
  });

  await test('after a crash the view says so, and typing does not restart the server', async () => {
    await editor.openFile('cache.cpp', 1);
    await editor.runCommand('Explorer: Focus on Messages View');
    await editor.expectVisible('.pane .monaco-list-row', 'inserted');
    await editor.runCommand('tracelsp: Search Messages');
    await page.getByPlaceholder('Words of a message').waitFor();
    const pid = fs.readFileSync(pidFile, 'utf8');
    process.kill(Number(pid), 'SIGKILL');
    await editor.expectVisible('.pane .message', 'The tracelsp server is not running');
    await editor.expectHidden('.pane .monaco-list-row', 'inserted');
    await page.keyboard.type('evict');
    await editor.expectVisible('.quick-input-title', 'is not running');
    assert.equal(fs.readFileSync(pidFile, 'utf8'), pid);
    assert.equal((await editor.getTexts('.notification-list-item:has(.codicon-error)')).length, 1);
    await page.getByRole('button', { name: 'Restart', exact: true }).click();
    await editor.expectVisible('.pane .monaco-list-row', 'inserted');
  });

  await test('a program that never answers is reported and ended', async () => {
    const wrappers = {
      'is not the language server protocol': `echo starting\nexec '${script}' "$@"`,
      'did not answer within': `echo $$ >'${pidFile}'\nexec sleep 600`,
    };
    for (const [reason, body] of Object.entries(wrappers)) {
      const wrapper = `${script}.${reason.length}`;
      fs.writeFileSync(wrapper, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
      useProgram(wrapper);
      await editor.expectVisible('.notification-list-item', new RegExp(`${reason}.*tracelsp.path`));
      const pid = Number(fs.readFileSync(pidFile, 'utf8'));
      await retryUntilPasses(() => assert(!fs.existsSync(`/proc/${pid}/fd/1`)));
      await editor.runCommand('Notifications: Clear All Notifications');
    }
    useProgram('');
    await editor.openFile('cache.cpp', 1);
    await editor.expectVisible('.codelens-decoration', '2 messages');
    const previousPid = fs.readFileSync(pidFile, 'utf8');
    useProgram(script);
    await retryUntilPasses(() => assert.notEqual(fs.readFileSync(pidFile, 'utf8'), previousPid));
  });

  await test('indexing shows in the status bar, and not after the server has exited', async () => {
    // Indexing this project ends before VS Code shows progress, so the filter drops the end event.
    const filter = `${import.meta.dirname}/endless_progress.mjs`;
    const endless = `${script}.endless`;
    const text = `#!/bin/sh\n'${script}' "$@" | '${process.execPath}' '${filter}'\n`;
    fs.writeFileSync(endless, text, { mode: 0o755 });
    useProgram(endless);
    await editor.expectVisible('.statusbar', 'Indexing messages');
    process.kill(Number(fs.readFileSync(pidFile, 'utf8')), 'SIGKILL');
    await editor.expectVisible('.notification-list-item', 'The tracelsp server crashed');
    await editor.runCommand('Notifications: Clear All Notifications');
    await retryUntilPasses(async () =>
      assert.doesNotMatch((await editor.getTexts('.statusbar')).join(), /Indexing/),
    );
    useProgram(script);
  });

  await test("clangd's definition, outline and symbol search are as without the server", async () => {
    await editor.openFile('cache.cpp', 1);
    await editor.expectVisible('.codelens-decoration', '2 messages');
    await editor.expectVisible('.statusbar', 'clangd: idle');
    const withTracelsp = await getClangdResults();
    useProgram('/absent/tracelsp');
    await editor.expectVisible(
      '.notification-list-item',
      /could not be started.*ENOENT.*Set tracelsp.path/,
    );
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.reset();
    assert.deepEqual(await getClangdResults(), withTracelsp);
    useProgram(script);
    await editor.expectVisible('.codelens-decoration', '2 messages');
  });
}
