-- Sends the lines of any buffer to the server as a log.

local server = require('tracelsp.server')

local M = {}

---How many rows the first request of a step searches.
local initial_step_distance = 128

---Neovim blocks while it sends a whole buffer, so a larger log is not attached.
local max_attached_bytes = 64 * 1024 * 1024

---@param buf integer
---@return boolean
function M.exceeds_size_limit(buf)
  return vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf)) > max_attached_bytes
end

---@class tracelsp.Excerpt
---@field lines string[] With terminal line wrapping undone.
---@field rows integer[] The buffer row on which each line starts.

---Returns rows `first` to `last` of the buffer in `win`, clamped to the buffer. Rows that a
---terminal wrapped at its width are joined.
---@param win integer
---@param first number
---@param last number
---@return tracelsp.Excerpt
local function read_rows(win, first, last)
  local buf = vim.api.nvim_win_get_buf(win)
  first, last = math.max(first, 1), math.min(last, vim.api.nvim_buf_line_count(buf))
  local info = vim.fn.getwininfo(win)[1]
  local widths = info.terminal == 1
    and { [info.width - info.textoff] = true, [vim.o.columns] = true }
  local lines, rows, is_wrapped = {}, {}, false
  for index, text in ipairs(vim.api.nvim_buf_get_lines(buf, first - 1, last, true)) do
    if is_wrapped then
      lines[#lines] = lines[#lines] .. text
    else
      lines[#lines + 1], rows[#rows + 1] = text, first + index - 1
    end
    is_wrapped = widths and widths[vim.api.nvim_strwidth(text)] or false
  end
  return { lines = lines, rows = rows }
end

---@param excerpt tracelsp.Excerpt
---@param row integer
---@return integer index The index in `excerpt.lines` of the line that contains `row`.
local function find_line_index(excerpt, row)
  local index = #excerpt.rows
  while excerpt.rows[index] > row do
    index = index - 1
  end
  return index
end

---Returns rows `first` to `last` of the buffer in `win`, with the context that the server wants.
---@param win integer
---@param first number
---@param last number
---@return tracelsp.Excerpt
local function read_with_context(win, first, last)
  local size = server.get_context_size(vim.api.nvim_win_get_buf(win))
  return read_rows(win, first - size.linesBefore, last + size.linesAfter)
end

---Resolves rows `first` to `last` of the current buffer.
---@param first integer
---@param last integer
---@param selection? string The selected text, for a selection within one row.
---@return tracelsp.ResolvedLine[]
function M.resolve_rows(first, last, selection)
  local excerpt = read_with_context(vim.api.nvim_get_current_win(), first, last)
  local first_index = find_line_index(excerpt, first)
  return server.request_sync('tracelsp/resolve', {
    lines = excerpt.lines,
    first = first_index - 1,
    count = find_line_index(excerpt, last) - first_index + 1,
    selection = selection,
  })
end

---Returns the nearest resolved line in `direction` from the cursor of `win`.
---@param win integer
---@param direction -1|0|1 With 0, the cursor's own line.
---@return tracelsp.ResolvedLine? resolved
---@return integer? row
function M.find_step_target(win, direction)
  local buf, row = vim.api.nvim_win_get_buf(win), vim.api.nvim_win_get_cursor(win)[1]
  local distance = initial_step_distance
  while true do
    local limit_row = row + direction * distance
    local excerpt = read_with_context(win, math.min(row, limit_row), math.max(row, limit_row))
    local params =
      { lines = excerpt.lines, line = find_line_index(excerpt, row) - 1, direction = direction }
    ---@type tracelsp.ResolvedLine?
    local resolved = server.request_sync('tracelsp/step', params, buf)
    local target_row = resolved and excerpt.rows[resolved.logLine]
    local at_end = direction == 0 or limit_row < 1 or limit_row > vim.api.nvim_buf_line_count(buf)
    -- A target beyond `limit_row` was resolved without its full context.
    if at_end or target_row and math.abs(target_row - row) <= distance then
      return resolved, target_row
    end
    distance = distance * 8
  end
end

---@param buf integer
---@return boolean
local function can_reference_by_uri(buf)
  local on_disk = vim.fn.filereadable(vim.api.nvim_buf_get_name(buf)) == 1
    and not vim.bo[buf].modified
  -- The server has already counted the hits of an attached log.
  local attached = #vim.lsp.get_clients({ name = 'tracelsp', bufnr = buf }) > 0
  return on_disk and (attached or M.exceeds_size_limit(buf))
end

---Returns request params that give the server all of `buf`, and the conversions between the
---server's zero-based lines and the buffer's rows.
---@param buf integer
---@return table params
---@return fun(line: integer): integer to_row
---@return fun(row: integer): integer to_line
function M.get_reference(buf)
  if can_reference_by_uri(buf) then
    return { textDocument = { uri = vim.uri_from_bufnr(buf) } }, function(line)
      return line + 1
    end, function(row)
      return row - 1
    end
  end
  local excerpt = read_rows(require('tracelsp.window').get_buffer_window(buf), 1, math.huge)
  return { lines = excerpt.lines }, function(line)
    return excerpt.rows[math.min(line + 1, #excerpt.rows)]
  end, function(row)
    return find_line_index(excerpt, row) - 1
  end
end

---Returns request params that give the server every line up to the cursor.
---@return table
function M.get_cursor_with_history()
  local buf, win = vim.api.nvim_get_current_buf(), vim.api.nvim_get_current_win()
  local row = vim.api.nvim_win_get_cursor(win)[1]
  if can_reference_by_uri(buf) then
    return { textDocument = { uri = vim.uri_from_bufnr(buf) }, line = row - 1 }
  end
  local excerpt = read_with_context(win, 1, row)
  return { lines = excerpt.lines, line = find_line_index(excerpt, row) - 1 }
end

return M
