// Notifications, and escaping for VS Code's labels.
import * as vscode from 'vscode';

/** An expected reason for aborting a command, shown as an information message. */
export class CommandError extends Error {}

/** Aborts a command without a notification: `Server` has already reported the cause. */
export class ServerUnavailableError extends Error {
  constructor() {
    super('The tracelsp server is not running.');
  }
}

/** Escapes `$(name)`, which VS Code would render as an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export function showStatus(text: string): void {
  vscode.window.setStatusBarMessage(escapeIcons(text), 8000);
}

export function showError(error: unknown): void {
  if (error instanceof CommandError) {
    void vscode.window.showInformationMessage(error.message);
  } else if (!(
    error instanceof vscode.CancellationError || error instanceof ServerUnavailableError
  )) {
    void vscode.window.showErrorMessage(`tracelsp: ${getErrorMessage(error)}`);
  }
}

/** Escapes `[text](command:...)`, which a notification would turn into a link. */
export function escapeLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

export function getErrorMessage(error: unknown): string {
  return escapeLinks(error instanceof Error ? error.message : String(error));
}
