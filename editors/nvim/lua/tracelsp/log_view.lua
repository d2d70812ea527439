-- Read-only buffers that present a whole log: its summary, its filtered lines, or a statement's
-- values. The server formats the rows; each row refers to a log line and a statement.

local item = require('tracelsp.item')
local log = require('tracelsp.log')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local window = require('tracelsp.window')

local M = {}

local namespace = vim.api.nvim_create_namespace('tracelsp.view')

---@class tracelsp.OpenView
---@field log_buf integer
---@field query tracelsp.LogViewQuery
---@field content tracelsp.LogView
---@field to_row fun(line: integer): integer See `log.get_reference`.

---@type table<integer, tracelsp.OpenView> By buffer.
local views = {}

---@param log_buf integer
---@param kind string
---@return integer? buf
local function find_view_buffer(log_buf, kind)
  for buf, view in pairs(views) do
    if view.log_buf == log_buf and view.query.kind == kind then
      return buf
    end
  end
end

---@class tracelsp.ViewSelection
---@field log_buf integer
---@field log_row? integer Absent on a heading.
---@field statement? tracelsp.Message
---@field is_certain? boolean

---Returns what the cursor's row refers to, or nil unless the current buffer is a view.
---@return tracelsp.ViewSelection?
function M.get_selection()
  local view = views[vim.api.nvim_get_current_buf()]
  if not view then
    return nil
  elseif not vim.api.nvim_buf_is_valid(view.log_buf) then
    report.abort('the log of this view has been closed')
  end
  local row = view.content.rows[vim.fn.line('.') - #view.content.heading]
  return {
    log_buf = view.log_buf,
    log_row = row and view.to_row(row.line),
    statement = row and row.statement and view.content.statements[row.statement + 1],
    is_certain = row and row.certain,
  }
end

---Returns a window of the log with its cursor on the selected row's line.
---@param selection tracelsp.ViewSelection
---@return integer win
function M.reveal_in_log(selection)
  local row = selection.log_row or report.abort('the cursor is not on a row of the view')
  local win = window.get_buffer_window(selection.log_buf)
  vim.api.nvim_win_call(win, function()
    vim.cmd(('normal! %dGzv'):format(row))
  end)
  return win
end

local function go_to_log_line()
  vim.api.nvim_set_current_win(M.reveal_in_log(assert(M.get_selection())))
end

local function go_to_statement()
  local selection = assert(M.get_selection())
  if selection.is_certain and selection.statement then
    window.jump(item.from_message(selection.statement))
  else
    local line = log.find_step_target(M.reveal_in_log(selection), 0)
    require('tracelsp.statement').go_to_statement({ line })
  end
end

---@param log_buf integer
---@param kind string
---@return integer buf
local function create_view_buffer(log_buf, kind)
  local buf = vim.api.nvim_create_buf(false, true)
  local log_name = vim.fs.basename(vim.api.nvim_buf_get_name(log_buf))
  vim.api.nvim_buf_set_name(buf, ('tracelsp://%d/%s (%s)'):format(log_buf, log_name, kind))
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].filetype = 'tracelsp'
  for key, action in pairs({ ['<CR>'] = go_to_log_line, ['<C-]>'] = go_to_statement }) do
    vim.keymap.set('n', key, function()
      report.run_protected(action)
    end, { buffer = buf })
  end
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      views[buf] = nil
    end,
  })
  return buf
end

---Opens or replaces the view of `log_buf` that has the kind of `query`, and enters its window.
---@param log_buf integer
---@param query tracelsp.LogViewQuery
function M.show(log_buf, query)
  local reference, to_row = log.get_reference(log_buf)
  ---@type tracelsp.LogView
  local content =
    server.request_sync('tracelsp/logView', vim.tbl_extend('error', reference, query), log_buf)
  local buf = find_view_buffer(log_buf, query.kind) or create_view_buffer(log_buf, query.kind)
  views[buf] = { log_buf = log_buf, query = query, content = content, to_row = to_row }

  local lines = vim.list_slice(content.heading)
  lines[1] = lines[1] .. ' · Enter: log line, CTRL-]: statement'
  for _, row in ipairs(content.rows) do
    lines[#lines + 1] = row.text
  end
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].modifiable = false
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  vim.hl.range(buf, namespace, 'Title', { 0, 0 }, { #content.heading - 1, -1 })

  vim.api.nvim_set_current_win(window.get_buffer_window(buf))
  vim.wo[0][0].wrap = false
  vim.fn.cursor(#content.heading + 1, 1)
end

---Returns the filter of the open filtered view of `log_buf`, or an empty string.
---@param log_buf integer
---@return string
function M.get_filter(log_buf)
  local buf = find_view_buffer(log_buf, 'filter')
  return buf and views[buf].query.filter or ''
end

return M
