// Starts code-server with the packaged extension and a clangd client, and a browser on it.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { createInterface } from 'node:readline';

const modules = path.resolve(import.meta.dirname, '../../../editors/vscode/node_modules');
const require = createRequire(modules);

const quietSettings = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'terminal.integrated.gpuAcceleration': 'off',
  'workbench.editorLargeFileConfirmation': 1024,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

function packageCompanion(testDirectory) {
  const [source, directory] = [import.meta.dirname, testDirectory].map(
    (base) => `${base}/companion`,
  );
  require('esbuild').buildSync({
    entryPoints: [`${source}/extension.mjs`],
    outfile: `${directory}/extension.js`,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    nodePaths: [modules],
  });
  fs.copyFileSync(`${source}/package.json`, `${directory}/package.json`);
  const flags = ['--no-dependencies', '--allow-missing-repository', '--skip-license'];
  execFileSync(`${modules}/.bin/vsce`, ['package', ...flags, '-o', 'out.vsix'], {
    cwd: directory,
    stdio: 'pipe',
  });
  return `${directory}/out.vsix`;
}

async function readAddress(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/listening on (http:\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error('code-server did not start');
}

export async function launchEditor({
  testDirectory,
  vsix,
  settings = {},
  flags = [],
  viewport = { width: 1400, height: 800 },
}) {
  fs.mkdirSync(`${testDirectory}/user/User`, { recursive: true });
  fs.writeFileSync(
    `${testDirectory}/user/User/settings.json`,
    JSON.stringify({ ...quietSettings, ...settings }),
  );
  const directoryFlags = [
    '--user-data-dir',
    `${testDirectory}/user`,
    '--extensions-dir',
    `${testDirectory}/extensions`,
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', SHELL: '/bin/sh' };
  const installs = [vsix, packageCompanion(testDirectory)].flatMap((file) => [
    '--install-extension',
    file,
  ]);
  execFileSync('code-server', [...directoryFlags, ...installs], { env, stdio: 'pipe' });

  const local = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-proxy'];
  const offline = ['--disable-telemetry', '--disable-update-check'];
  const server = spawn('code-server', [...directoryFlags, ...local, ...offline, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => process.kill(-server.pid, 'SIGKILL'));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  const address = await readAddress(server);
  server.stdout.resume();

  const browser = await require('playwright-core').chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic'],
  });
  const page = await browser.newPage({
    viewport,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  return { page, address };
}
