-- Steps through a log, showing each line's statement and values in another window.

local item = require('tracelsp.item')
local log = require('tracelsp.log')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local window = require('tracelsp.window')

local M = {}

local namespace = vim.api.nvim_create_namespace('tracelsp.step')

---@type { log_win: integer, log_buf: integer, source_win: integer, mark_id: integer }?
local current_step

local function clear_marks()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  end
end

---In a line that several statements built, only those with alternatives are ambiguous.
---@param line tracelsp.ResolvedLine
---@param match tracelsp.Match
---@return string? status_label
local function format_status(line, match)
  if line.status ~= 'ambiguous' then
    return not item.is_certain(line.status) and line.status or nil
  elseif #(match.alternatives or {}) > 0 then
    return ('ambiguous: 1 of %d; :Tracelsp resolve lists them'):format(#match.alternatives + 1)
  end
  local has_alternatives = vim.iter(line.matches):any(function(other)
    return #(other.alternatives or {}) > 0
  end)
  return not has_alternatives and line.status or nil
end

---Returns the values of `match`. The first match also names the statements in other files.
---@param line tracelsp.ResolvedLine
---@param match tracelsp.Match
---@return string
local function format_values(line, match)
  local labels = { match.valuesLabel ~= '' and match.valuesLabel or nil }
  for _, other in ipairs(match == line.matches[1] and line.matches or {}) do
    if other.location.uri ~= match.location.uri then
      labels[#labels + 1] = 'with ' .. item.format_location(item.from_message(other))
    end
  end
  return table.concat(labels, ', ')
end

---Wraps `text` to `width`, preferably between values, because virtual lines do not wrap. The leader
---distinguishes the text from code.
---@param text string
---@param highlight string
---@param indent integer
---@param width integer
---@return [string, string?][][]
local function wrap_virtual_lines(text, highlight, indent, width)
  local rows, available = {}, math.max(width - indent - 2, 20)
  while text ~= '' do
    local chunk = vim.fn.strcharpart(text, 0, available)
    chunk = #chunk < #text and chunk:match('^.+, ') or chunk
    local leader = #rows == 0 and '└ ' or '  '
    rows[#rows + 1] = { { (' '):rep(indent) }, { leader .. chunk, highlight } }
    text = text:sub(#chunk + 1)
  end
  return rows
end

---@param win integer
---@param line tracelsp.ResolvedLine
---@param match tracelsp.Match
local function mark_statement(win, line, match)
  local buf, info = vim.api.nvim_win_get_buf(win), vim.fn.getwininfo(win)[1]
  local last = math.min(match.endLine or match.line, vim.api.nvim_buf_line_count(buf))
  local first = math.min(match.line, last)
  local indent = vim.api.nvim_buf_call(buf, function()
    return vim.fn.indent(first)
  end)
  local width = info.width - info.textoff
  local labels = wrap_virtual_lines(format_values(line, match), 'TracelspValues', indent, width)
  vim.list_extend(
    labels,
    wrap_virtual_lines(format_status(line, match) or '', 'TracelspUnsure', indent, width)
  )
  vim.api.nvim_buf_set_extmark(
    buf,
    namespace,
    first - 1,
    0,
    { end_row = last - 1, line_hl_group = 'TracelspStatement' }
  )
  vim.api.nvim_buf_set_extmark(buf, namespace, last - 1, 0, { virt_lines = labels })
end

---@param log_win integer
---@param row integer
---@param line tracelsp.ResolvedLine
---@param statement tracelsp.Message The statement of `line` that gets the source window's cursor.
local function show_step(log_win, row, line, statement)
  local can_reuse_window = current_step
    and current_step.log_win == log_win
    and vim.api.nvim_win_is_valid(current_step.source_win)
  local source_win = current_step and can_reuse_window and current_step.source_win
    or window.get_source_window(log_win)
  local log_buf = vim.api.nvim_win_get_buf(log_win)
  clear_marks()
  vim.api.nvim_win_set_cursor(log_win, { row, 0 })
  local highlight = { line_hl_group = 'TracelspStatement' }
  current_step = {
    log_win = log_win,
    log_buf = log_buf,
    source_win = source_win,
    mark_id = vim.api.nvim_buf_set_extmark(log_buf, namespace, row - 1, 0, highlight),
  }
  window.show(current_step.source_win, item.from_message(statement))
  for _, match in ipairs(line.matches) do
    if match.location.uri == statement.location.uri then
      mark_statement(current_step.source_win, line, match)
    end
  end
end

---Returns the current window or, from a source, the window of the log being stepped through.
---@return integer
local function get_log_window()
  if not require('tracelsp.root').is_source(0) then
    return vim.api.nvim_get_current_win()
  end
  if
    not current_step
    or not vim.api.nvim_win_is_valid(current_step.log_win)
    or not vim.api.nvim_buf_is_valid(current_step.log_buf)
  then
    return report.abort('stepping starts in a log or a terminal')
  end
  -- A jump to a statement replaces the log in its window; `:buffer` restores the log's cursor.
  vim.api.nvim_win_call(current_step.log_win, function()
    if vim.api.nvim_get_current_buf() ~= current_step.log_buf then
      vim.cmd.buffer({ current_step.log_buf, mods = { keepjumps = true } })
    end
  end)
  return current_step.log_win
end

---Returns true if the cursor of `win` is on the current step's row, which moves with edits.
---@param win integer
---@return boolean
local function is_at_current_step(win)
  local buf = vim.api.nvim_win_get_buf(win)
  if not current_step or current_step.log_win ~= win or current_step.log_buf ~= buf then
    return false
  end
  local position = vim.api.nvim_buf_get_extmark_by_id(buf, namespace, current_step.mark_id, {})
  return position[1] == vim.api.nvim_win_get_cursor(win)[1] - 1
end

---If the cursor is not on the current step's row, the step shows the cursor's own line.
---@param direction -1|1
local function step_once(direction)
  local win = get_log_window()
  local line, row
  if not is_at_current_step(win) then
    line, row = log.find_step_target(win, 0)
  end
  if not line or #line.matches == 0 then
    line, row = log.find_step_target(win, direction)
  end
  if not line or not row then
    return report.abort(
      ('no %s line comes from this tree'):format(direction == 1 and 'later' or 'earlier')
    )
  end
  show_step(win, row, line, line.matches[1])
end

---@param direction -1|1
function M.step(direction)
  for _ = 1, vim.v.count1 do
    step_once(direction)
  end
end

---Steps from the cursor of `log_win` to the nearest hit of `statement`.
---@param log_win integer
---@param statement tracelsp.Message
---@param direction -1|1
function M.step_to_hit(log_win, statement, direction)
  local log_buf = vim.api.nvim_win_get_buf(log_win)
  local params, to_row, to_line = log.get_reference(log_buf)
  params.statement, params.direction = statement.location, direction
  params.line = to_line(vim.api.nvim_win_get_cursor(log_win)[1])
  -- From a source, a hit on the log's cursor line has not been shown yet.
  if require('tracelsp.root').is_source(0) and not is_at_current_step(log_win) then
    params.line = params.line - direction
  end
  for _ = 1, vim.v.count1 do
    ---@type tracelsp.ResolvedLine
    local line = server.request_sync('tracelsp/step', params, log_buf)
      or report.abort(
        ('%s has no %s hit'):format(
          item.format_location(item.from_message(statement)),
          direction == 1 and 'later' or 'earlier'
        )
      )
    params.line = line.logLine - 1
    show_step(log_win, to_row(params.line), line, statement)
  end
end

---Highlights the row of each log, and labels the statement that printed it.
---@param sides { win: integer, row: integer, message: tracelsp.Message? }[]
function M.mark_divergence(sides)
  M.stop()
  ---@param buf integer
  ---@param row integer
  ---@param label string
  local function mark_row(buf, row, label)
    vim.api.nvim_buf_set_extmark(buf, namespace, row - 1, 0, {
      line_hl_group = 'TracelspStatement',
      virt_lines = { { { '└ ' .. label, 'TracelspValues' } } },
      strict = false,
    })
  end
  for _, side in ipairs(sides) do
    local buf = vim.api.nvim_win_get_buf(side.win)
    local name = vim.fn.strtrans(vim.fs.basename(vim.api.nvim_buf_get_name(buf)))
    vim.api.nvim_win_call(side.win, function()
      vim.cmd(('normal! %dGzvzz'):format(side.row))
    end)
    local statement = side.message and item.from_message(side.message)
    mark_row(buf, side.row, statement and item.format_location(statement) or name .. ' ends here')
    if statement then
      local source_buf = vim.fn.bufadd(vim.fn.fnamemodify(statement.filename, ':.'))
      vim.fn.bufload(source_buf)
      mark_row(source_buf, statement.end_lnum, ('%s:%d continues here'):format(name, side.row))
    end
  end
end

---Returns the buffer of the log being stepped through.
---@return integer?
function M.get_log_buffer()
  local buf = current_step and current_step.log_buf
  return buf and vim.api.nvim_buf_is_loaded(buf) and buf or nil
end

function M.stop()
  clear_marks()
  current_step = nil
end

return M
