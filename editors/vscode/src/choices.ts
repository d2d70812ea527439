// Converts messages to quick pick items.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { escapeIcons } from './notifications';
import type { Level, Match, Message, SourceLocation, ResolvedLine, Status } from './protocol';

export interface Choice extends vscode.QuickPickItem {
  target: SourceLocation;
}

const icons: Record<Level, string> = {
  trace: 'pulse',
  debug: 'debug',
  info: 'info',
  warning: 'warning',
  error: 'error',
  fatal: 'flame',
  print: 'output',
  text: 'symbol-text',
};

export function getIcon({ level }: Message): vscode.ThemeIcon {
  return new vscode.ThemeIcon(level ? icons[level] : 'debug-stackframe');
}

function formatHitCount(message: Message): string | undefined {
  if (message.fired) return `${message.fired} ${message.fired === 1 ? 'hit' : 'hits'}`;
  return message.neverPrinted && 'never printed';
}

export function joinLabels(...labels: (string | false | undefined)[]): string {
  return labels.filter(Boolean).join(' · ');
}

/** Returns the file name and line of `source`, such as `cache.cpp:88`. */
export function formatLocation(source: SourceLocation): string {
  return `${posix.basename(source.path)}:${source.line}`;
}

/** Returns the description of `message` in a list whose title names its file and function. */
export function formatLineAndHits(message: Message): string {
  return joinLabels(formatHitCount(message), `line ${message.line}`);
}

/** Returns the name of the workspace folder of `source`, if there are several. */
function formatWorkspaceFolder(source: SourceLocation): string | undefined {
  const { workspaceFolders = [] } = vscode.workspace;
  const owner = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(source.location.uri));
  if (!owner || workspaceFolders.length < 2) return undefined;
  const isUnique = workspaceFolders.filter(({ name }) => name === owner.name).length === 1;
  return isUnique ? owner.name : owner.uri.path;
}

function formatDetail(
  kind: string | false,
  source: SourceLocation,
  ...labels: (string | undefined)[]
) {
  const directory = posix.dirname(source.path);
  const prefix = [kind, formatWorkspaceFolder(source), formatLocation(source)];
  return escapeIcons(joinLabels(...prefix, ...labels, directory !== '.' && directory));
}

/** Returns true if a line with `status` has one answer, which needs no confirmation. */
export function isCertain(status: Status): boolean {
  return status === 'exact' || status === 'location';
}

export function createChoice(message: Message, status: Status = 'exact'): Choice {
  const kind = !isCertain(status) && status;
  return {
    target: message,
    iconPath: getIcon(message),
    label: escapeIcons(message.label),
    detail: formatDetail(kind, message, message.function, formatHitCount(message)),
  };
}

/** Omits the definition of the text of `match`, which is offered as its text location. */
function getAlternatives({ alternatives = [], textLocation }: Match): Message[] {
  return alternatives.filter(
    ({ location, line }) =>
      location.uri !== textLocation?.location.uri || line !== textLocation.line,
  );
}

/** Returns the distinct candidates of `lines`: each line's matches, then their alternatives. */
export function createChoices(lines: ResolvedLine[]): Choice[] {
  const choices = new Map<string, Choice>();
  const addChoice = (message: Message, status: Status) => {
    const key = JSON.stringify(message.location);
    if (!choices.has(key)) choices.set(key, createChoice(message, status));
  };
  for (const { status, matches } of lines) {
    for (const match of matches) addChoice(match, status);
    for (const alternative of matches.flatMap(getAlternatives)) {
      addChoice(alternative, isCertain(status) ? 'ambiguous' : status);
    }
  }
  return [...choices.values()];
}

/** Returns a choice for each distinct macro, table or catalog entry that has the text of `lines`. */
export function createTextChoices(lines: ResolvedLine[]): Choice[] {
  const choices = new Map<string, Choice>();
  for (const match of lines.flatMap((line) => line.matches)) {
    const valueSources = (match.values ?? []).flatMap((value) => value.from ?? []);
    for (const { label, textLocation } of [match, ...valueSources, ...(match.alternatives ?? [])]) {
      if (!textLocation) continue;
      choices.set(JSON.stringify(textLocation.location), {
        target: textLocation,
        iconPath: new vscode.ThemeIcon(icons.text),
        label: escapeIcons(label),
        detail: formatDetail('its text', textLocation),
      });
    }
  }
  return [...choices.values()];
}
