// Runs all the VS Code tests in one window, since starting it takes longer than the tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Editor } from './editor.mjs';
import { runLanguageTests } from './language_tests.mjs';
import { launchEditor } from './launch.mjs';
import { runLogTests } from './log_tests.mjs';
import { runServerTests, runUntrustedTests } from './server_tests.mjs';
import { runSourceTests } from './source_tests.mjs';
import { runStepTests } from './step_tests.mjs';
import { runTriageTests } from './triage_tests.mjs';

const {
  TEST_DIRECTORY: testDirectory,
  VSIX: vsix,
  TRACELSP: server,
  ONLY: only = '',
  SCREENSHOTS: screenshots,
} = process.env;

const project = `${testDirectory}/my project`;
fs.cpSync(`${import.meta.dirname}/../project`, project, { recursive: true });

// The workspace names a program of its own, which records its process id and execs the server.
const script = `${testDirectory}/server.sh`;
const pidFile = `${testDirectory}/pid`;
fs.writeFileSync(script, `#!/bin/sh\necho $$ >'${pidFile}'\nexec '${server}' "$@"\n`, {
  mode: 0o755,
});
const workspace = `${testDirectory}/test.code-workspace`;
fs.writeFileSync(
  workspace,
  JSON.stringify({ folders: [{ path: project }], settings: { 'tracelsp.path': script } }),
);

const { page, address } = await launchEditor({ testDirectory, vsix });
const editor = new Editor(page);
await page.goto(`${address}?workspace=${workspace}`);
await editor.expectVisible('[role=treeitem]', 'cache.cpp');

/** Keeps requests pending while `action` runs. */
async function whileServerIsPaused(action) {
  const pid = Number(fs.readFileSync(pidFile, 'utf8'));
  process.kill(pid, 'SIGSTOP');
  try {
    await action();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}

async function test(name, body, { always = false } = {}) {
  if (!always && !new RegExp(only).test(name)) return;
  try {
    await editor.reset();
    await body();
    assert.deepEqual(await editor.getTexts('.notification-list-item:has(.codicon-error)'), []);
    console.log(`ok ${name}`);
  } catch (error) {
    console.log(`not ok ${name}\n${error.stack}`);
  }
  if (screenshots)
    await page.screenshot({ path: `${screenshots}/${name.replace(/\W+/g, '-')}.png` });
}

for (const tests of [
  runUntrustedTests,
  runSourceTests,
  runLogTests,
  runStepTests,
  runTriageTests,
  runLanguageTests,
  runServerTests,
]) {
  await tests({
    test,
    editor,
    testDirectory,
    project,
    workspace,
    script,
    pidFile,
    whileServerIsPaused,
  });
}
await page.context().browser().close();
process.exit(0);
