-- The built-in incremental search picker. Its results come from `require('tracelsp').search`,
-- as those of any other picker do.

local View = require('tracelsp.picker_view')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local window = require('tracelsp.window')

---@class tracelsp.Picker
---@field private view tracelsp.PickerView
---@field private origin { win: integer, buf: integer }
---@field private regex boolean
---@field private items tracelsp.Item[]
---@field private row integer
---@field private cancel fun()
---@field private pending_query? string The query of the latest request.
---@field private has_results boolean
---@field private closed? boolean
local Picker = {}
Picker.__index = Picker

---@return string
function Picker:get_query()
  return table.concat(vim.api.nvim_buf_get_lines(self.view.prompt.buf, 0, -1, true), ' ')
end

---@param offset integer
function Picker:move(offset)
  self.row = (self.row - 1 + offset) % math.max(#self.items, 1) + 1
  self.view:select(self.row, self.items[self.row])
end

---@param title string
---@param items tracelsp.Item[]
function Picker:show(title, items)
  self.items, self.row, self.has_results = items, 1, true
  self.view:set_results(title, items)
  self:move(0)
end

---@param title string
function Picker:show_empty_reasons(title)
  local client, params = server.get_client(self.origin.buf), { query = self.pending_query }
  self.cancel = server.send_request(client, 'tracelsp/emptyReasons', params, function(_, reasons)
    self:show(table.concat(vim.list_extend({ title }, reasons or {}), '; '), {})
  end)
end

function Picker:search()
  self.cancel()
  self.pending_query, self.has_results = self:get_query(), false
  self.view:set_prompt_title(
    (self.regex and 'Messages: a regex' or 'Messages: words, or a log line')
      .. ' (level: path: category: function: callee: value:)'
  )
  if vim.trim(self.pending_query) == '' then
    return self:show('Enter: go   CTRL-N, CTRL-P: move   CTRL-Q: quickfix   CTRL-X: regex', {})
  end
  local options = { regex = self.regex, buf = self.origin.buf }
  self.cancel = require('tracelsp').search(
    self.pending_query,
    options,
    function(items, total, error_message)
      local count = total > #items and ('%d of %d'):format(#items, total)
        or ('%d found'):format(total)
      self:show(error_message or count, items)
      if total == 0 and not error_message then
        self:show_empty_reasons(count)
      end
    end
  )
end

function Picker:close()
  if self.closed then
    return
  end
  self.closed = true
  self.cancel()
  vim.cmd.stopinsert()
  self.view:close()
end

---Closes the picker, and runs `action` in the window that it was opened from.
---@param action? fun()
function Picker:finish(action)
  self:close()
  vim.fn.win_gotoid(self.origin.win)
  if action then
    -- Leaving Insert mode moves the cursor, so `action` must run after that.
    vim.schedule(function()
      report.run_protected(action)
    end)
  end
end

function Picker:accept()
  -- With typeahead, Enter can arrive before the response to the current query.
  if self.pending_query ~= self:get_query() then
    self:search()
  end
  vim.wait(60000, function()
    return self.has_results or require('tracelsp.program').last_failure ~= nil
  end, 10)
  local selected_item = self.has_results and self.items[self.row]
  if selected_item then
    self:finish(function()
      window.jump(selected_item)
    end)
  end
end

function Picker:send_to_quickfix()
  local query = self:get_query()
  self:finish(function()
    require('tracelsp.lists').search(query, self.regex)
  end)
end

function Picker:toggle_regex()
  self.regex = not self.regex
  self:search()
end

function Picker:register_handlers()
  local buf = self.view.prompt.buf
  for key, action in pairs({
    ['<CR>'] = { self.accept },
    ['<C-n>'] = { self.move, 1 },
    ['<Down>'] = { self.move, 1 },
    ['<C-p>'] = { self.move, -1 },
    ['<Up>'] = { self.move, -1 },
    ['<C-q>'] = { self.send_to_quickfix },
    ['<C-x>'] = { self.toggle_regex },
    ['<Esc>'] = { self.finish },
    ['<C-c>'] = { self.finish },
  }) do
    vim.keymap.set({ 'i', 'n' }, key, function()
      action[1](self, action[2])
    end, { buffer = buf, nowait = true })
  end
  vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI' }, {
    buffer = buf,
    callback = function()
      -- A pasted log line brings its newline, which would scroll it out of the prompt.
      if vim.api.nvim_buf_line_count(buf) > 1 then
        vim.api.nvim_buf_set_lines(buf, 0, -1, true, { vim.trim(self:get_query()) })
        vim.cmd.startinsert({ bang = true })
      end
      if self.pending_query ~= self:get_query() then
        self:search()
      end
    end,
  })
  vim.api.nvim_create_autocmd('WinLeave', {
    buffer = buf,
    callback = vim.schedule_wrap(function()
      self:close()
    end),
  })
end

---@param regex boolean
function Picker.open(regex)
  server.get_client()
  local origin = { win = vim.api.nvim_get_current_win(), buf = vim.api.nvim_get_current_buf() }
  local picker = setmetatable({ origin = origin, regex = regex, cancel = function() end }, Picker)
  picker.view = View.open()
  picker:register_handlers()
  picker:search()
  vim.cmd.startinsert()
end

return Picker
