// Classifies documents as sources or logs. Any document that is not a source can be read as a log.
import * as vscode from 'vscode';

interface Filter {
  scheme: string;
  language?: string;
  pattern?: string;
}

// The schemes exclude the Output panel, which contains the server's own log.
const selectLanguage = (language: string): Filter[] =>
  ['file', 'untitled'].map((scheme) => ({ scheme, language }));

const sourceLanguages = [
  'c',
  'cpp',
  'cuda-cpp',
  'objective-c',
  'objective-cpp',
  'rust',
  'go',
  'python',
  'java',
  'javascript',
  'javascriptreact',
  'typescript',
  'typescriptreact',
];

export const sourceSelector = sourceLanguages
  .flatMap(selectLanguage)
  .concat({ scheme: 'file', pattern: '**/*.{inc,def,y,l,td,properties,mes,msg}' });

// The patterns cover large logs, which VS Code opens as plain text.
const logSelector = selectLanguage('log').concat(
  ['**/*.log', '**/*.log.[0-9]*', '**/*.log-[0-9]*'].map((pattern) => ({
    scheme: 'file',
    pattern,
  })),
);

/** The documents whose text is sent to the server. */
export const synchronizedSelector = [
  ...sourceSelector,
  ...logSelector,
  { scheme: 'file', pattern: '**/.tracelsp.json' },
];

/** Returns true for names such as `run.log`, `run.log.1` and `run.log-20270109`. */
export function hasLogFileName(uri: vscode.Uri): boolean {
  return /\.log([.-]\d[\d._-]*)?$/i.test(uri.path);
}

/** Returns true if `document` is a log whose text is synchronized with the server. */
export function isOpenLog(document: vscode.TextDocument): boolean {
  return vscode.languages.match(logSelector, document) > 0;
}

export function isSource(document: vscode.TextDocument): boolean {
  return vscode.languages.match(sourceSelector, document) > 0;
}

/** Returns the URIs of the text tabs of every editor group. */
export function getTabUris(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []));
}
