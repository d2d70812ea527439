// One run of the language server: its process and the client that is connected to it.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { CloseAction, ErrorAction, LanguageClient } from 'vscode-languageclient/node';
import { ConfigDiagnostics } from './config_diagnostics';
import { DocumentSync } from './document_sync';
import { synchronizedSelector } from './documents';

/** The server answers `initialize` before it indexes, so this only has to cover process start. */
const initializeTimeoutSeconds = 15;
const exitTimeoutMs = 2000;

/** Logs errors without a notification, because `Server` reports each failure once. */
class QuietLanguageClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Connection {
  readonly client: LanguageClient;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly endController = new AbortController();
  /** Resolves to the reason when the process exits, breaks the protocol or is stopped. */
  readonly ended = once(this.endController.signal, 'abort').then(() =>
    String(this.endController.signal.reason),
  );
  private readonly documentSync = new DocumentSync();
  private readonly configDiagnostics = new ConfigDiagnostics();

  constructor(command: string, workingDirectory: string, output: vscode.LogOutputChannel) {
    // `detached` gives it a process group, so that `stop` also ends a wrapper script's children.
    this.process = spawn(command, ['serve'], { cwd: workingDirectory, detached: true });
    this.process.on('error', (error) => this.end(`it could not be run (${error.message})`));
    this.process.on('exit', (status, signal) => {
      this.end(signal ? `it was ended by ${signal}` : `it exited with status ${status ?? 0}`);
    });
    createInterface(this.process.stderr).on('line', (line) => output.error(line));

    const settings = vscode.workspace.getConfiguration('tracelsp');
    const streams = { reader: this.process.stdout, writer: this.process.stdin };
    this.client = new QuietLanguageClient('tracelsp', () => Promise.resolve(streams), {
      documentSelector: synchronizedSelector,
      outputChannel: output,
      initializationOptions: {
        documentSymbols: settings.get<boolean>('documentSymbols'),
        workspaceSymbols: settings.get<boolean>('workspaceSymbols'),
        lint: settings.get<boolean>('lint'),
        changeNotifications: true,
      },
      middleware: {
        ...this.documentSync.middleware,
        provideCodeLenses: (document, token, next) =>
          settings.get('lenses') ? next(document, token) : [],
        handleDiagnostics: (uri, diagnostics, next) => {
          if (uri.path.endsWith('/.tracelsp.json')) this.configDiagnostics.set(uri, diagnostics);
          else next(uri, diagnostics);
        },
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (error, message) => {
          // An error with a message is a failed write, which the exit event explains better.
          if (!message && !('code' in error)) {
            output.error(error.message);
            this.end('its standard output is not the language server protocol');
          }
          return { action: ErrorAction.Continue, handled: true };
        },
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
  }

  /** Returns false if the connection ended before the server answered `initialize`. */
  async initialize(): Promise<boolean> {
    const timer = globalThis.setTimeout(() => {
      this.end(`it did not answer within ${initializeTimeoutSeconds} s`);
    }, initializeTimeoutSeconds * 1000);
    await Promise.race([this.client.start().catch(() => this.ended), this.ended]);
    clearTimeout(timer);
    if (this.endController.signal.aborted) return false;
    this.documentSync.start(this.client);
    return true;
  }

  /** Resolves when the process has exited or been killed. */
  async stop(): Promise<void> {
    const isResponsive = this.client.isRunning() && !this.endController.signal.aborted;
    this.end('it was stopped');
    this.documentSync.dispose();
    this.configDiagnostics.dispose();
    if (isResponsive) {
      const exited = once(this.process, 'exit');
      await this.client.dispose().catch(() => undefined);
      await Promise.race([exited, setTimeout(exitTimeoutMs)]);
    }
    try {
      if (this.process.pid) process.kill(-this.process.pid, 'SIGKILL');
    } catch {
      // The process group has no members left.
    }
  }

  private end(reason: string): void {
    this.endController.abort(reason);
  }
}
