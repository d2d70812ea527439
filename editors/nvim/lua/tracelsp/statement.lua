-- Navigates from printed text to the statement that printed it.

local item = require('tracelsp.item')
local log = require('tracelsp.log')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local window = require('tracelsp.window')

local M = {}

---@param lines tracelsp.ResolvedLine[]
function M.go_to_statement(lines)
  local choices = item.from_resolved_lines(lines)
  if #choices == 0 then
    server.abort_with_empty_reasons('no statement in this tree prints that')
  end
  local is_certain, frame_count = false, 0
  for _, line in ipairs(lines) do
    is_certain = is_certain or item.is_certain(line.status)
    frame_count = frame_count + (line.status == 'location' and 1 or 0)
  end
  if is_certain and #choices == 1 then
    window.jump(choices[1])
  else
    local title = frame_count > 1 and 'Stack trace' or 'Statements, best first'
    window.open_quickfix(title, vim.list_extend(choices, item.from_text_locations(lines)))
  end
end

---@param text string
function M.go_from_text(text)
  M.go_to_statement(
    server.request_sync('tracelsp/resolve', { lines = vim.split(text, '\n', { trimempty = true }) })
  )
end

function M.go_from_clipboard()
  local text = vim.fn.getreg(vim.fn.has('clipboard') == 1 and '+' or '"')
  if vim.trim(text) == '' then
    report.abort('the clipboard is empty')
  end
  M.go_from_text(text)
end

---@param invocation vim.api.keyset.create_user_command.command_args
function M.go_from_buffer(invocation)
  local first, last = invocation.line1, invocation.line2
  local selecting = vim.fn.mode():match('^[vV\22]') ~= nil
  if selecting then
    vim.cmd('normal! \27')
    first, last = vim.fn.line("'<"), vim.fn.line("'>")
  end
  -- A range drops the selection's columns, but its marks still have them.
  local marked = (selecting or invocation.range == 2)
    and vim.fn.line("'<") == first
    and vim.fn.line("'>") == first
  local part = marked and first == last and vim.fn.visualmode() ~= 'V'
  M.go_to_statement(
    log.resolve_rows(
      first,
      last,
      part and vim.fn.getregion(vim.fn.getpos("'<"), vim.fn.getpos("'>"))[1] or nil
    )
  )
end

return M
