// Starts and restarts the language server, sends it requests, and reports each failure once.
import * as vscode from 'vscode';
import {
  ErrorCodes,
  type RequestParam,
  type RequestType,
  ResponseError,
} from 'vscode-languageclient/node';
import { Connection } from './connection';
import { escapeLinks, ServerUnavailableError } from './notifications';
import { type ContextSize, didChange } from './protocol';

const transportErrorCodes: number[] = [
  ErrorCodes.MessageWriteError,
  ErrorCodes.PendingResponseRejected,
  ErrorCodes.ConnectionInactive,
];

export class Server {
  private readonly output = vscode.window.createOutputChannel('tracelsp', { log: true });
  private readonly changeEmitter = new vscode.EventEmitter<void>();
  /** Undefined after a failure, until a user command or a changed setting starts the server. */
  private current?: { connection: Connection; isInitialized: Promise<boolean> };
  /** Serializes restarts, so that at most one server process exists. */
  private lastRestart = Promise.resolve();

  /** Fires when earlier responses may be stale, including when the server starts or fails. */
  readonly onDidChange = this.changeEmitter.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.output,
      this.changeEmitter,
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('tracelsp')) void this.restart();
      }),
    );
  }

  /** Starts the server if it is not running. Call once for each user command. */
  async ensureStarted(): Promise<void> {
    await this.lastRestart;
    if (!this.current) await this.restart();
    await this.getConnection();
  }

  /** Throws `ServerUnavailableError` if the server is not running or exits before it responds. */
  async sendRequest<P, R>(
    type: RequestType<P, R, void>,
    params: RequestParam<P>,
    token?: vscode.CancellationToken,
  ): Promise<R> {
    const { client } = await this.getConnection();
    try {
      return await client.sendRequest(type, params, token);
    } catch (error) {
      const isTransportError =
        error instanceof ResponseError && transportErrorCodes.includes(error.code);
      throw isTransportError ? new ServerUnavailableError() : error;
    }
  }

  /** Returns the number of lines around a log line that the server wants with it. */
  async getContextSize(): Promise<ContextSize> {
    const { client } = await this.getConnection();
    const experimental = client.initializeResult?.capabilities.experimental as
      { tracelsp?: ContextSize } | undefined;
    if (!experimental?.tracelsp) {
      throw new Error('tracelsp.path names an older version. Update that program, or clear it.');
    }
    return experimental.tracelsp;
  }

  /** Resolves once the new process is spawned, so a server that hangs cannot block a restart. */
  restart(): Promise<void> {
    return (this.lastRestart = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.lastRestart = this.lastRestart.then(() => {
      const connection = this.current?.connection;
      this.current = undefined;
      return connection?.stop();
    }));
  }

  private async getConnection(): Promise<Connection> {
    await this.lastRestart;
    const { current } = this;
    if (!current || !(await current.isInitialized)) throw new ServerUnavailableError();
    return current.connection;
  }

  private start(): void {
    // VS Code ignores an untrusted workspace's value: see `restrictedConfigurations`.
    const configuredPath = vscode.workspace.getConfiguration('tracelsp').get<string>('path');
    const command = configuredPath || this.context.asAbsolutePath('dist/tracelsp');
    // A working directory outside the workspace keeps a relative `command` from resolving into it.
    const connection = new Connection(command, this.context.extensionPath, this.output);
    connection.client.onNotification(didChange, () => this.changeEmitter.fire());
    const isInitialized = connection.initialize();
    this.current = { connection, isInitialized };
    void isInitialized.then(async (hasStarted) => {
      this.changeEmitter.fire();
      const reason = escapeLinks(await connection.ended);
      if (this.current?.connection !== connection) return;
      await this.stop();
      this.changeEmitter.fire();
      await this.showServerError(
        hasStarted
          ? `The tracelsp server crashed: ${reason}. Its log may have the cause.`
          : `The tracelsp server could not be started: ${reason}. Set tracelsp.path to a tracelsp program that runs on this machine, or clear it to use the extension's own.`,
      );
    });
  }

  private async showServerError(message: string): Promise<void> {
    const actions: Record<string, () => unknown> = {
      Restart: () => this.restart(),
      'Show Log': () => this.output.show(),
      'Open Settings': () =>
        vscode.commands.executeCommand('workbench.action.openSettings', 'tracelsp.path'),
    };
    const selected = await vscode.window.showErrorMessage(message, ...Object.keys(actions));
    if (selected) await actions[selected]?.();
  }
}
