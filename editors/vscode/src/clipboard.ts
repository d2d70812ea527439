// Reads text that VS Code exposes only through a copy command.
import * as vscode from 'vscode';

/** Returns the text that `command` copies, and restores the clipboard's previous text. */
export async function captureClipboardText(command: string): Promise<string> {
  const { clipboard } = vscode.env;
  const previousText = await clipboard.readText();
  await clipboard.writeText('');
  await vscode.commands.executeCommand(command);
  const text = await clipboard.readText();
  await clipboard.writeText(previousText);
  return text;
}
