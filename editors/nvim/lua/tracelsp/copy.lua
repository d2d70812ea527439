-- The commands that copy an enable flag or a debugger breakpoint.

local item = require('tracelsp.item')
local log = require('tracelsp.log')
local report = require('tracelsp.report')
local server = require('tracelsp.server')

local M = {}

---@param text string
---@param label string
local function copy_text(text, label)
  vim.fn.setreg('"', text)
  if vim.fn.has('clipboard') == 1 then
    vim.fn.setreg('+', text)
  end
  report.info(('copied%s: %s'):format(label, (vim.trim(text):gsub('\n', '; '))))
end

---@param scope? 'function'|'message'
function M.enable(scope)
  local params = vim.tbl_extend('error', server.get_cursor_params(), { scope = scope })
  local result = server.request_sync('tracelsp/enable', params)
    or report.abort('no switch is needed or known here')
  copy_text(result.text, result.count > 1 and (' for %d messages'):format(result.count) or '')
end

---@param debugger 'gdb'|'lldb'
function M.breakpoint(debugger)
  local buf, row = vim.api.nvim_get_current_buf(), vim.fn.line('.')
  local line = log.resolve_rows(row, row)[1]
  local choices = item.from_resolved_lines({ line })
  if #choices == 0 then
    report.abort('no statement in this tree prints this line')
  end
  local params = log.get_cursor_with_history()
  ---@param choice tracelsp.Item?
  local function copy_breakpoint(choice)
    if choice then
      params.debugger, params.statement = debugger, choice.user_data.location
      report.progress({ kind = 'begin', title = 'Counting the earlier hits' })
      local breakpoint = server.request_sync('tracelsp/breakpoint', params, buf)
        or report.abort('the log or the source has changed; try again')
      copy_text(
        breakpoint.text,
        (breakpoint.certain and ' (hit %d)' or ' (probably hit %d)'):format(breakpoint.hit)
      )
      if breakpoint.note then
        -- A message of this length would trigger the hit-enter prompt.
        vim.lsp.util.open_floating_preview({ breakpoint.note }, 'plaintext', { max_width = 80 })
      end
    end
  end
  if item.is_certain(line.status) then
    return copy_breakpoint(choices[1])
  end
  vim.ui.select(choices, {
    prompt = 'Break at which statement?',
    format_item = function(choice)
      return item.format_location(choice) .. '  ' .. choice.text
    end,
  }, function(choice)
    report.run_protected(copy_breakpoint, choice)
  end)
end

return M
