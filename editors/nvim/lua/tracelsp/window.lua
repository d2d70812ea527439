-- Shows a statement in a window.

local M = {}

---Returns a window for sources other than `log_win`, creating a split if necessary.
---@param log_win integer
---@return integer
function M.get_source_window(log_win)
  local windows = vim.api.nvim_tabpage_list_wins(vim.api.nvim_win_get_tabpage(log_win))
  table.insert(windows, 1, vim.fn.win_getid(vim.fn.winnr('#')))
  for _, win in ipairs(windows) do
    if
      win ~= 0
      and win ~= log_win
      and vim.fn.win_gettype(win) == ''
      and not vim.wo[win].winfixbuf
    then
      if require('tracelsp.root').is_source(vim.api.nvim_win_get_buf(win)) then
        return win
      end
    end
  end
  local buf = vim.api.nvim_win_get_buf(log_win)
  -- Narrowing a terminal truncates or rewraps its lines.
  local side_by_side = vim.bo[buf].buftype ~= 'terminal'
    and vim.api.nvim_win_get_width(log_win) >= 140
  local scratch = vim.api.nvim_create_buf(false, true)
  vim.bo[scratch].bufhidden = 'wipe'
  return vim.api.nvim_open_win(
    scratch,
    false,
    { win = log_win, split = side_by_side and 'right' or 'above' }
  )
end

---Returns a window of this tab page that shows `buf`, creating a split if necessary.
---@param buf integer
---@return integer
function M.get_buffer_window(buf)
  local win = vim.api.nvim_get_current_buf() == buf and vim.api.nvim_get_current_win()
    or vim.fn.bufwinid(buf)
  return win ~= -1 and win or vim.api.nvim_open_win(buf, false, { split = 'below' })
end

---@param win integer
---@param item tracelsp.Item
---@return integer buf
function M.show(win, item)
  local buf = vim.fn.bufadd(vim.fn.fnamemodify(item.filename, ':.'))
  vim.bo[buf].buflisted = true
  vim.api.nvim_win_call(win, function()
    if vim.api.nvim_get_current_buf() ~= buf then
      vim.cmd.buffer({ buf, mods = { keepjumps = true } })
    end
    vim.fn.cursor(item.lnum, item.col)
    vim.cmd('normal! zvzz')
  end)
  return buf
end

---Jumps to `item`, updating the jump list and the tag stack. A terminal keeps its window.
---@param item tracelsp.Item
function M.jump(item)
  if vim.bo.buftype ~= '' or vim.wo.winfixbuf then
    vim.api.nvim_set_current_win(M.get_source_window(vim.api.nvim_get_current_win()))
  else
    local from = { vim.fn.bufnr(), vim.fn.line('.'), vim.fn.col('.'), 0 }
    local tag = { tagname = require('tracelsp.item').format_location(item), from = from }
    vim.fn.settagstack(vim.fn.win_getid(), { items = { tag } }, 't')
    vim.cmd("normal! m'")
  end
  M.show(vim.api.nvim_get_current_win(), item)
end

---Fills the quickfix list and opens it. Rows name the file without its directory, which in a large
---tree would leave no room for the message.
---@param title string
---@param items tracelsp.Item[]
function M.open_quickfix(title, items)
  local paths = {} ---@type table<string, string|false> By file name; false if several have it.
  for _, item in ipairs(items) do
    local name = vim.fs.basename(item.filename)
    paths[name] = (paths[name] == nil or paths[name] == item.filename) and item.filename
  end
  for _, item in ipairs(items) do
    local name = vim.fs.basename(item.filename)
    item.module = require('tracelsp.item').format_root(item)
      .. (paths[name] and name or item.user_data.path)
  end
  vim.fn.setqflist({}, ' ', { title = title, items = items })
  vim.cmd('botright copen ' .. math.min(math.max(#items, 3), 10))
  vim.wo[0][0].wrap = false -- The height allows a row for each.
end

return M
