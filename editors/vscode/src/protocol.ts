// The subset of the `tracelsp/` protocol that the extension uses. See docs/language-server.md.
import {
  type Location,
  NotificationType0,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from 'vscode-languageclient/node';

export type Level = 'trace' | 'debug' | 'info' | 'warning' | 'error' | 'fatal' | 'print' | 'text';

export interface SourceLocation {
  location: Location;
  path: string;
  line: number;
}

export interface Message extends SourceLocation {
  label: string;
  /** Undefined for a stack frame. */
  level?: Level;
  function?: string;
  enable?: string;
  fired?: number;
  neverPrinted?: true;
  textLocation?: SourceLocation;
}

export interface Span {
  start: number;
  end: number;
}

export interface Match extends Message {
  span: Span;
  values?: { from?: Message }[];
  valuesLabel: string;
  alternatives?: Message[];
}

export type Status = 'exact' | 'ambiguous' | 'continuation' | 'approximate' | 'location' | 'none';

export interface ResolvedLine {
  logLine: number;
  status: Status;
  matches: Match[];
}

export interface FunctionMessages {
  function?: string;
  range: Range;
  messages: Message[];
}

export type LogReference = { textDocument: TextDocumentIdentifier } | { lines: string[] };
export type LogLine = LogReference & { line: number };

export type LogViewQuery =
  | { kind: 'summary' }
  | { kind: 'filter'; filter: string }
  | { kind: 'values'; statement: Location };

export interface LogView {
  heading: string[];
  /** `line` is zero-based, and `statement` is an index into `statements`. */
  rows: { text: string; line: number; statement?: number; certain: boolean }[];
  statements: Message[];
}

export interface DivergenceSide {
  line: number;
  /** Undefined if the log has ended. */
  message?: Message;
}

export type Direction = -1 | 0 | 1;
export type Debugger = 'gdb' | 'lldb';
export type EnableParams = TextDocumentPositionParams & { scope?: 'function' | 'message' };

/** The number of lines before and after a log line that affect its resolution. */
export interface ContextSize {
  linesBefore: number;
  linesAfter: number;
}

function createRequestType<Params, Result>(name: string): RequestType<Params, Result, void> {
  return new RequestType(`tracelsp/${name}`);
}

export const requests = {
  functionMessages: createRequestType<TextDocumentPositionParams, FunctionMessages | null>(
    'functionMessages',
  ),
  fileMessages: createRequestType<{ textDocument: TextDocumentIdentifier }, FunctionMessages[]>(
    'fileMessages',
  ),
  search: createRequestType<
    { query: string; regex: boolean },
    { messages: Message[]; total: number }
  >('search'),
  resolve: createRequestType<
    { lines: string[]; first?: number; count?: number; selection?: string },
    ResolvedLine[]
  >('resolve'),
  step: createRequestType<
    LogLine & { direction: Direction; statement?: Location },
    ResolvedLine | null
  >('step'),
  logView: createRequestType<LogReference & LogViewQuery, LogView>('logView'),
  diff: createRequestType<
    LogReference & { second: TextDocumentIdentifier },
    { first: DivergenceSide; second: DivergenceSide; statement: Message } | null
  >('diff'),
  emptyReasons: createRequestType<{ query?: string }, string[]>('emptyReasons'),
  enable: createRequestType<EnableParams, { text: string; count: number } | null>('enable'),
  breakpoint: createRequestType<
    LogLine & { debugger: Debugger; statement: Location },
    { text: string; hit: number; certain: boolean; note?: string } | null
  >('breakpoint'),
};

export const didChange = new NotificationType0('tracelsp/didChange');
