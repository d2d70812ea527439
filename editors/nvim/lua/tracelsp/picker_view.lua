-- The three floating windows of the search picker: the prompt, the results and the preview.

local item = require('tracelsp.item')

local namespace = vim.api.nvim_create_namespace('tracelsp.picker')

---@class tracelsp.Pane
---@field buf integer
---@field win integer

---@class tracelsp.PickerView
---@field prompt tracelsp.Pane
---@field private results tracelsp.Pane
---@field private preview tracelsp.Pane
local View = {}
View.__index = View

---@param row integer
---@param height integer
---@param enter boolean
---@return tracelsp.Pane
local function open_pane(row, height, enter)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].bufhidden = 'wipe'
  local width = math.max(math.min(vim.o.columns - 6, 140), 10)
  local win = vim.api.nvim_open_win(buf, enter, {
    relative = 'editor',
    row = row,
    col = math.floor((vim.o.columns - width - 2) / 2),
    width = width,
    height = height,
    style = 'minimal',
    border = 'rounded',
    focusable = enter,
  })
  vim.wo[win].wrap = false
  vim.wo[win].winhighlight = 'NormalFloat:Normal,FloatBorder:TracelspPlace,CursorLine:Visual'
  return { buf = buf, win = win }
end

---@param pane tracelsp.Pane
---@param title string
local function set_title(pane, title)
  vim.api.nvim_win_set_config(pane.win, { title = title == '' and '' or (' %s '):format(title) })
end

---Returns lines 1 to `last` of `path`, including unsaved edits.
---@param path string
---@param last integer
---@return string[]
local function read_first_lines(path, last)
  if vim.fn.bufloaded(path) == 1 then
    return vim.api.nvim_buf_get_lines(vim.fn.bufadd(path), 0, last, false)
  end
  return vim.fn.filereadable(path) == 1 and vim.fn.readfile(path, '', last) or {}
end

---@return tracelsp.PickerView
function View.open()
  local available = math.max(vim.o.lines - vim.o.cmdheight - 10, 2)
  local results = math.min(math.floor(available / 2), 15)
  local view = setmetatable({
    results = open_pane(4, results, false),
    preview = open_pane(6 + results, available - results, false),
    prompt = open_pane(1, 1, true),
  }, View)
  return view
end

---@param title string
function View:set_prompt_title(title)
  set_title(self.prompt, title)
end

---@param title string
---@param items tracelsp.Item[]
function View:set_results(title, items)
  local buf = self.results.buf
  set_title(self.results, title)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  vim.api.nvim_buf_set_lines(
    buf,
    0,
    -1,
    true,
    vim.tbl_map(function(found)
      return ' ' .. found.user_data.label
    end, items)
  )
  for row, found in ipairs(items) do
    vim.api.nvim_buf_set_extmark(buf, namespace, row - 1, 0, {
      virt_text = { { ('  %s '):format(item.format_location(found)), 'TracelspPlace' } },
      virt_text_pos = 'right_align',
      hl_mode = 'combine',
    })
  end
  vim.wo[self.results.win].cursorline = #items > 0
end

---@param row integer
---@param found tracelsp.Item?
function View:select(row, found)
  local buf, win = self.preview.buf, self.preview.win
  vim.api.nvim_win_set_cursor(self.results.win, { row, 0 })
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  vim.wo[win].number = found ~= nil
  if not found then
    set_title(self.preview, '')
    return vim.api.nvim_buf_set_lines(buf, 0, -1, true, {})
  end
  vim.bo[buf].syntax = vim.filetype.match({ filename = found.filename }) or 'cpp'
  local message = found.user_data
  set_title(
    self.preview,
    vim.fn.strtrans(table.concat({ message.path, message['function'] }, ' · '))
  )
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, {})
  vim.fn.setbufline(buf, 1, read_first_lines(found.filename, found.end_lnum + vim.o.lines))
  local last = math.min(found.end_lnum, vim.api.nvim_buf_line_count(buf))
  local first = math.min(found.lnum, last)
  vim.api.nvim_buf_set_extmark(
    buf,
    namespace,
    first - 1,
    0,
    { end_row = last - 1, line_hl_group = 'TracelspStatement' }
  )
  vim.api.nvim_win_call(win, function()
    local above = math.floor((vim.api.nvim_win_get_height(win) - (last - first + 1)) / 2)
    vim.fn.winrestview({ lnum = first, topline = math.max(first - math.max(above, 0), 1) })
  end)
end

function View:close()
  for _, pane in ipairs({ self.prompt, self.results, self.preview }) do
    if vim.api.nvim_win_is_valid(pane.win) then
      vim.api.nvim_win_close(pane.win, true)
    end
  end
end

return View
