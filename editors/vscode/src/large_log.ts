// Logs that VS Code treats as large: over 20 MB it draws no inlay hints, and over 50 MB it hides
// the text and the cursor from extensions.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import * as vscode from 'vscode';
import { captureClipboardText } from './clipboard';
import { hasLogFileName, isOpenLog } from './documents';

const maxDocumentBytes = 50 * 1024 * 1024;
const maxHintedLength = 20 * 1024 * 1024;
const maxHintedLineCount = 300_000;

/** Returns the active tab's URI if its file exceeds VS Code's size limit for extensions. */
export function getActiveLargeFileUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return !vscode.window.activeTextEditor && input instanceof vscode.TabInputText
    ? input.uri
    : undefined;
}

/** Returns the whole lines of the active editor's selection, or the cursor's line. */
export async function copySelectedLines(): Promise<string[]> {
  await vscode.commands.executeCommand('expandLineSelection');
  const text = await captureClipboardText('editor.action.clipboardCopyAction');
  await vscode.commands.executeCommand('cursorUndo');
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Returns the zero-based lines of `uri` that equal `text`. Lines end as they do in VS Code. */
async function findLines(uri: vscode.Uri, text: string): Promise<number[]> {
  const lines: number[] = [];
  let index = 0;
  const input = createReadStream(uri.fsPath);
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (line === text) lines.push(index);
    ++index;
  }
  return lines;
}

/**
 * Returns the zero-based cursor line of the active large file `uri`, found by its text. Among
 * identical lines it takes `previousLine`, or else prompts for the number.
 */
export async function findCursorLine(uri: vscode.Uri, previousLine?: number): Promise<number> {
  const [text = ''] = await copySelectedLines();
  const candidates = await findLines(uri, text);
  const line = candidates.length === 1 ? candidates[0] : candidates.find((n) => n === previousLine);
  if (line !== undefined) return line;
  const input = await vscode.window.showInputBox({
    title: 'Which line of the log?',
    prompt: 'VS Code hides the cursor of a file over 50 MB. The status bar shows its line.',
    validateInput: (value) => (/^[1-9]\d*$/.test(value) ? undefined : 'A line number'),
  });
  if (!input) throw new vscode.CancellationError();
  return Number(input) - 1;
}

function lacksInlayHints(document: vscode.TextDocument): boolean {
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  return (
    (length > maxHintedLength || document.lineCount > maxHintedLineCount) &&
    vscode.workspace.getConfiguration('editor').get('largeFileOptimizations') === true
  );
}

/** Returns the notice for the active tab, if it is a log that lacks some features. */
async function getActiveLogNotice(): Promise<{ uri: vscode.Uri; text: string } | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document && isOpenLog(document) && lacksInlayHints(document)) {
    const text =
      'a log over 20 MB or 300,000 lines has no hints, because VS Code does not draw them unless editor.largeFileOptimizations is off. Hover, F12 and hit counts work.';
    return { uri: document.uri, text };
  }
  const uri = getActiveLargeFileUri();
  if (!uri || !hasLogFileName(uri)) return undefined;
  const status = await stat(uri.fsPath).catch(() => undefined);
  const text =
    'a log over 50 MB has no hover, hints or hit counts, because VS Code hides it from extensions. F12, stepping and breakpoints work.';
  return status && status.size > maxDocumentBytes ? { uri, text } : undefined;
}

/** Tells the user, once for each file, which features a large log lacks. */
export function registerLargeLogNotice(): vscode.Disposable {
  const reportedUris = new Set<string>();
  const checkActiveTab = async () => {
    const notice = await getActiveLogNotice();
    if (!notice || reportedUris.has(notice.uri.toString())) return;
    reportedUris.add(notice.uri.toString());
    void vscode.window.showInformationMessage(`tracelsp: ${notice.text}`);
  };
  void checkActiveTab();
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(checkActiveTab),
    vscode.window.onDidChangeActiveTextEditor(checkActiveTab),
  );
}
