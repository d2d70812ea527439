-- The commands that act on a whole log. Each works from the log, from one of its views, and from a
-- source.

local item = require('tracelsp.item')
local log = require('tracelsp.log')
local log_view = require('tracelsp.log_view')
local report = require('tracelsp.report')
local root = require('tracelsp.root')
local server = require('tracelsp.server')
local step = require('tracelsp.step')
local window = require('tracelsp.window')

local M = {}

---Returns the current log, the current view's log or, in a source, the log that was used last.
---@return integer buf
local function get_log_buffer()
  local selection = log_view.get_selection()
  if selection or not root.is_source(0) then
    return selection and selection.log_buf or vim.api.nvim_get_current_buf()
  end
  local logs = vim.tbl_filter(function(info)
    return vim.bo[info.bufnr].filetype == 'log'
  end, vim.fn.getbufinfo({ bufloaded = 1 }))
  table.sort(logs, function(left, right)
    return left.lastused > right.lastused
  end)
  return step.get_log_buffer() or logs[1] and logs[1].bufnr or report.abort('open a log first')
end

---@return tracelsp.Message?
local function find_source_statement()
  local params = server.get_cursor_params()
  local line, character = params.position.line, params.position.character
  local last_on_line
  for _, group in ipairs(server.request_sync('tracelsp/fileMessages', params)) do
    for _, message in ipairs(group.messages) do
      local range = message.location.range
      if range.start.line <= line and line <= range['end'].line then
        if line < range['end'].line or character < range['end'].character then
          return message
        end
        last_on_line = message
      end
    end
  end
  return last_on_line
end

---Returns the statement at the cursor of a source, or the most likely one of a line or row.
---@return tracelsp.Message
local function get_statement()
  local selection = log_view.get_selection()
  local statement ---@type tracelsp.Message?
  if selection then
    statement = selection.statement
  elseif root.is_source(0) then
    statement = find_source_statement()
  else
    local line = log.find_step_target(vim.api.nvim_get_current_win(), 0)
    statement = line and line.matches[1]
  end
  return statement or report.abort('the line of the cursor has no statement')
end

---Returns a filter term such as `hide:lib/cache.cpp:88` for the statement at the cursor.
---@param key 'only'|'hide'
---@return string
local function format_statement_term(key)
  local statement = get_statement()
  local format = statement.path:find('%s') and '%s:"%s:%d"' or '%s:%s:%d'
  return format:format(key, statement.path, statement.line)
end

function M.show_summary()
  log_view.show(get_log_buffer(), { kind = 'summary' })
end

---@param filter string?
function M.filter_log(filter)
  log_view.show(get_log_buffer(), { kind = 'filter', filter = filter or '' })
end

function M.show_only_statement()
  M.filter_log(format_statement_term('only'))
end

function M.hide_statement()
  local filter = log_view.get_filter(get_log_buffer()) .. ' ' .. format_statement_term('hide')
  M.filter_log(vim.trim(filter))
end

function M.show_values()
  log_view.show(get_log_buffer(), { kind = 'values', statement = get_statement().location })
end

---@param direction -1|1
function M.step_to_hit(direction)
  local statement, selection = get_statement(), log_view.get_selection()
  local win = selection and log_view.reveal_in_log(selection)
    or window.get_buffer_window(get_log_buffer())
  step.step_to_hit(win, statement, direction)
end

---Shows, in a new tab page, where the current log and the log at `path` first diverge.
---@param path string?
function M.show_first_divergence(path)
  path = vim.fs.abspath(vim.fs.normalize(vim.trim(path or report.abort('diff takes a log file'))))
  local first_buf = get_log_buffer()
  local params, to_row = log.get_reference(first_buf)
  params.second = { uri = vim.uri_from_fname(path) }
  ---@type tracelsp.Divergence?
  local divergence = server.request_sync('tracelsp/diff', params, first_buf)
  if not divergence then
    return report.info('the two runs do not diverge')
  end

  vim.cmd.sbuffer({ first_buf, mods = { tab = vim.fn.tabpagenr() } })
  local first_win = vim.api.nvim_get_current_win()
  local source_win = vim.api.nvim_open_win(first_buf, false, { win = first_win, split = 'right' })
  local second_buf = vim.fn.bufadd(vim.fn.fnamemodify(path, ':.'))
  vim.bo[second_buf].buflisted = true
  local second_win = vim.api.nvim_open_win(second_buf, false, { win = first_win, split = 'below' })
  window.show(source_win, item.from_message(divergence.statement))
  step.mark_divergence({
    { win = first_win, row = to_row(divergence.first.line), message = divergence.first.message },
    { win = second_win, row = divergence.second.line + 1, message = divergence.second.message },
  })
end

return M
