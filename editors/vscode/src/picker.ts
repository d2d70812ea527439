// A quick pick of messages that previews the statement of the active item.
import * as vscode from 'vscode';
import type { Choice } from './choices';
import type { SourceLocation } from './protocol';
import { createLineHighlight, revealLocation, toRange } from './reveal';

export function createPicker(placeholder: string, items: Choice[] = []): vscode.QuickPick<Choice> {
  // `sortByLabel` is missing from the typings. Its default would override the server's ranking.
  return Object.assign(vscode.window.createQuickPick<Choice>(), {
    sortByLabel: false,
    placeholder,
    items,
  });
}

function getTabUri({ input }: vscode.Tab): string | undefined {
  return input instanceof vscode.TabInputText ? input.uri.toString() : undefined;
}

function getTopLine(editor: vscode.TextEditor | undefined): number {
  return editor?.visibleRanges[0]?.start.line ?? 0;
}

/** Used instead of `revealRange`, which leaves a margin above the top line. */
async function scrollByLines(lines: number): Promise<void> {
  if (lines === 0) return;
  const motion = { to: lines > 0 ? 'down' : 'up', by: 'line', value: Math.abs(lines) };
  await vscode.commands.executeCommand('editorScroll', motion);
}

/** Saves the state of the active editor group, and returns a function that restores it. */
function saveEditorState(): () => Promise<void> {
  const group = vscode.window.tabGroups.activeTabGroup;
  const initialTabUris = new Set(group.tabs.map(getTabUri));
  const input = group.activeTab?.input;
  const editor = vscode.window.visibleTextEditors.find((e) => e.viewColumn === group.viewColumn);
  const selections = editor?.selections;
  const top = getTopLine(editor);
  return async () => {
    if (editor && selections) {
      const shown = await vscode.window.showTextDocument(editor.document, group.viewColumn);
      shown.selections = selections;
      await scrollByLines(top - getTopLine(shown));
    } else if (input instanceof vscode.TabInputText) {
      await vscode.commands.executeCommand('vscode.open', input.uri, group.viewColumn);
    }
    // VS Code replaces its objects for groups and tabs as they change, so they are looked up again.
    const { tabGroups } = vscode.window;
    const tabs = tabGroups.all.find((now) => now.viewColumn === group.viewColumn)?.tabs ?? [];
    await tabGroups.close(
      tabs.filter((tab) => tab.isPreview && !initialTabUris.has(getTabUri(tab))),
    );
  };
}

/**
 * Shows `picker` until it is accepted or dismissed, then restores the editor state. Enter while
 * `picker` is busy accepts the first item that it has after `waitForItems`.
 */
export async function pickMessage(
  picker: vscode.QuickPick<Choice>,
  waitForItems?: () => Promise<void>,
): Promise<SourceLocation | undefined> {
  // A preview would replace the active tab if that is also a preview.
  await vscode.commands.executeCommand('workbench.action.keepEditor');
  const restoreEditorState = saveEditorState();
  const highlight = createLineHighlight('editor.findMatchHighlightBackground');
  let previews: Promise<void> | undefined;
  let open = true;
  picker.onDidChangeActive(([active]) => {
    previews = (previews ?? Promise.resolve())
      .then(async () => {
        if (!open || !active || active !== picker.activeItems[0]) return;
        const { location } = active.target;
        const options = { preview: true, preserveFocus: true };
        const editor = await revealLocation(
          location,
          options,
          vscode.TextEditorRevealType.InCenter,
        );
        editor.setDecorations(highlight, [toRange(location.range)]);
      })
      .catch(() => undefined); // The file was deleted; accepting the item reports the error.
  });
  const selected = await new Promise<SourceLocation | undefined>((resolve) => {
    picker.onDidAccept(async () => {
      const wasBusy = picker.busy;
      if (wasBusy) await waitForItems?.();
      // VS Code reports the active item of a new list asynchronously.
      const active = picker.activeItems.find((item) => !wasBusy && picker.items.includes(item));
      const choice = active ?? picker.items[0];
      if (choice && !picker.busy && (active || waitForItems)) resolve(choice.target);
    });
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  });
  open = false;
  picker.dispose();
  await previews;
  highlight.dispose();
  if (previews) await restoreEditorState();
  return selected;
}

export async function pickAndReveal(
  picker: vscode.QuickPick<Choice>,
  waitForItems?: () => Promise<void>,
): Promise<void> {
  const selected = await pickMessage(picker, waitForItems);
  if (!selected) return;
  await revealLocation(selected.location).catch((error: unknown) => {
    // VS Code rejects the request if the user has opened another editor meanwhile.
    if (!String(error).includes('another editor opened')) throw error;
  });
}
