// Link and definition providers for text that is not synchronized with the server: the terminal, the
// Output panel, untitled buffers and plain text.
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { createChoices, formatLocation, isCertain, joinLabels } from './choices';
import { isOpenLog, isSource } from './documents';
import { resolveSelection } from './log';
import { showError } from './notifications';
import { requests, type ResolvedLine, type Span } from './protocol';
import { toLocation } from './reveal';
import type { Server } from './server';
import { goToStatement } from './statement';

/** A word that VS Code may link itself: it has a slash or a file extension. */
const pathOrUrl = /\/|\w\.[A-Za-z]/;

/** VS Code waits for every provider, so a response that waits for indexing must time out. */
async function getFirstLine(response: Promise<ResolvedLine[]>): Promise<ResolvedLine | undefined> {
  const [line] = await Promise.race([response.catch(() => []), setTimeout(1000, [])]);
  return line;
}

/** Returns the parts of `span` outside paths and URLs, whose links an extension's would hide. */
function excludePaths(text: string, span: Span): Span[] {
  const parts: Span[] = [];
  let { start } = span;
  for (const word of text.slice(0, span.end).matchAll(/\S+/g)) {
    const wordEnd = word.index + word[0].length;
    if (wordEnd <= start || !pathOrUrl.test(word[0])) continue;
    parts.push({ start, end: word.index - 1 });
    start = wordEnd + 1;
  }
  return [...parts, { start, end: span.end }].filter((part) => part.start < part.end);
}

export function registerTerminalLinks(server: Server): vscode.Disposable {
  const provider: vscode.TerminalLinkProvider<vscode.TerminalLink & { line: ResolvedLine }> = {
    async provideTerminalLinks({ line: text }, token) {
      const line = await getFirstLine(
        server.sendRequest(requests.resolve, { lines: [text] }, token),
      );
      return line?.matches.flatMap((match) => {
        const status = !isCertain(line.status) && line.status;
        const tooltip = joinLabels(status, `Go to ${formatLocation(match)}`);
        // A stack frame's path is often from another machine, so only the server can find it.
        const spans = line.status === 'location' ? [match.span] : excludePaths(text, match.span);
        return spans.map(({ start, end }) =>
          Object.assign(new vscode.TerminalLink(start, end - start, tooltip), {
            line: { ...line, matches: [match] },
          }),
        );
      });
    },
    handleTerminalLink: (link) => goToStatement(server, [link.line]).catch(showError),
  };
  return vscode.window.registerTerminalLinkProvider(provider);
}

export function registerDefinitions(server: Server): vscode.Disposable {
  const selector = [{ scheme: 'output' }, { scheme: 'untitled' }, { language: 'plaintext' }];
  return vscode.languages.registerDefinitionProvider(selector, {
    async provideDefinition(document, position, token) {
      if (isSource(document) || (isOpenLog(document) && document.languageId === 'log')) return [];
      const cursor = new vscode.Range(position, position);
      const line = await getFirstLine(resolveSelection(server, document, cursor, token));
      // A definition result cannot show that it is approximate.
      if (!line || line.status === 'approximate') return [];
      return createChoices([line]).map((choice) => toLocation(choice.target.location));
    },
  });
}
