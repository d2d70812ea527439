// Simulates the user's other extensions: it runs clangd, and writes to the Output panel.
import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

export async function activate() {
  const { commands, env, window, workspace } = vscode;
  commands.registerCommand('companion.output', async () => {
    const channel = window.createOutputChannel('Build');
    channel.appendLine(await env.clipboard.readText());
    channel.show();
  });
  commands.registerCommand('companion.addFolder', async () => {
    const uri = vscode.Uri.file(await env.clipboard.readText());
    workspace.updateWorkspaceFolders(workspace.workspaceFolders.length, 0, { uri });
  });
  const documentSelector = [{ scheme: 'file', pattern: '**/*.{cpp,h}' }];
  await new LanguageClient('clangd', { command: 'clangd-22' }, { documentSelector }).start();
  window.setStatusBarMessage('clangd: idle');
}
