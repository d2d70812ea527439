-- Notifications: results, progress and the reason why a command aborted.

local M = {}

---Truncates `text` to the command line width, to avoid the hit-enter prompt.
---@param text string
---@return string
local function truncate_to_command_line(text)
  local available = vim.v.echospace - 1
  return vim.fn.strdisplaywidth(text) > available
      and vim.fn.strcharpart(text, 0, available - 1) .. '…'
    or text
end

---@param text string
function M.info(text)
  vim.cmd.redraw()
  vim.notify(truncate_to_command_line('tracelsp: ' .. text), vim.log.levels.INFO)
end

---@param text string
function M.warn(text)
  vim.cmd.redraw()
  vim.notify('tracelsp: ' .. text, vim.log.levels.WARN)
end

---Aborts the command that `run_protected` is running, which then shows `reason`.
---@param reason string
---@param is_reported? boolean If true, the user has already seen `reason`.
---@return any # Never returns.
function M.abort(reason, is_reported)
  error({ reason = reason, is_reported = is_reported })
end

---Runs `command`. An error other than an `abort` is raised again with its traceback.
---@param command function
---@param ... any
function M.run_protected(command, ...)
  local ok, error_message = xpcall(command, debug.traceback, ...)
  if ok then
    return
  elseif type(error_message) == 'table' then
    if not error_message.is_reported then
      M.warn(error_message.reason)
    end
  else
    error(error_message, 0)
  end
end

---Shows the server's progress, which Neovim's default status line does not.
---@param work { kind: string, title?: string, message?: string }
function M.progress(work)
  if not require('tracelsp.options').get().progress or vim.fn.mode():match('^[cr]') then
    return
  end
  local text = ('tracelsp: %s %s'):format(work.title or '', work.message or '')
  vim.api.nvim_echo({ { work.kind == 'end' and '' or truncate_to_command_line(text) } }, false, {})
end

return M
