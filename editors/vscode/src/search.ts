// Incremental search. The server filters and ranks; the quick pick only displays the results.
import * as vscode from 'vscode';
import { createChoice } from './choices';
import { getErrorMessage } from './notifications';
import { createPicker, pickAndReveal } from './picker';
import { requests } from './protocol';
import type { Server } from './server';

const termHelp = ', level: path: category: function: callee: value:';

export async function searchMessages(server: Server): Promise<void> {
  const picker = createPicker('');
  let regex = false;
  let cancellation: vscode.CancellationTokenSource | undefined;
  let latestUpdate = Promise.resolve();

  const fetchResults = async (query: string, token: vscode.CancellationToken) => {
    if (!query.trim()) return { summary: '', messages: [] };
    try {
      const { messages, total } = await server.sendRequest(
        requests.search,
        { query, regex },
        token,
      );
      if (total === 0) {
        const reasons = await server.sendRequest(requests.emptyReasons, { query }, token);
        return { summary: [': 0 found', ...reasons].join('; '), messages };
      }
      const count =
        total > messages.length ? `first ${messages.length} of ${total}` : `${total} found`;
      return { summary: `: ${count}`, messages };
    } catch (error) {
      return { summary: `: ${getErrorMessage(error)}`, messages: [] };
    }
  };

  const updateResults = () => {
    cancellation?.cancel();
    const { token } = (cancellation = new vscode.CancellationTokenSource());
    picker.busy = true;
    latestUpdate = fetchResults(picker.value, token).then(({ summary, messages }) => {
      if (token.isCancellationRequested) return;
      picker.busy = false;
      picker.title = `Messages${regex ? ' by regular expression' : ''}${summary}`;
      picker.items = messages.map((message) => ({ ...createChoice(message), alwaysShow: true }));
    });
  };

  const setRegex = (isRegex: boolean) => {
    regex = isRegex;
    picker.placeholder = regex
      ? `A regular expression${termHelp}`
      : `Words of a message, a log line${termHelp}`;
    picker.buttons = [
      regex
        ? { iconPath: new vscode.ThemeIcon('whole-word'), tooltip: 'Use Words' }
        : { iconPath: new vscode.ThemeIcon('regex'), tooltip: 'Use Regular Expression' },
    ];
    updateResults();
  };

  const editor = vscode.window.activeTextEditor;
  if (editor?.selection.isSingleLine) picker.value = editor.document.getText(editor.selection);
  picker.onDidChangeValue(updateResults);
  picker.onDidTriggerButton(() => setRegex(!regex));
  setRegex(false);
  await pickAndReveal(picker, () => latestUpdate);
  cancellation?.cancel();
}
