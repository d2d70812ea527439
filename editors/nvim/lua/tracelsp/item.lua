-- Converts messages to quickfix items, the format that Neovim and its pickers share.

local M = {}

---@class tracelsp.Item: vim.quickfix.entry
---@field filename string
---@field lnum integer
---@field end_lnum integer
---@field col integer
---@field text string
---@field user_data tracelsp.Message

---Returns true if a line with `status` has one answer, which needs no confirmation.
---@param status tracelsp.Status
---@return boolean
function M.is_certain(status)
  return status == 'exact' or status == 'location'
end

---@param message tracelsp.Message
---@param status? tracelsp.Status Included in the text unless it is certain.
---@return tracelsp.Item
function M.from_message(message, status)
  local labels = { message['function'] ~= message.label and message['function'] or nil }
  if (message.fired or 0) > 0 then
    labels[#labels + 1] = ('%d hit%s'):format(message.fired, message.fired > 1 and 's' or '')
  elseif message.neverPrinted then
    labels[#labels + 1] = 'never printed'
  end
  return {
    filename = vim.uri_to_fname(message.location.uri),
    lnum = message.line,
    end_lnum = message.endLine or message.line,
    col = math.max(message.column or 1, 1),
    text = (status and not M.is_certain(status) and ('[%s] '):format(status) or '')
      .. message.label
      .. (#labels > 0 and ('  (%s)'):format(table.concat(labels, ', ')) or ''),
    user_data = message,
  }
end

---@param messages tracelsp.Message[]
---@return tracelsp.Item[]
function M.from_messages(messages)
  return vim.tbl_map(M.from_message, messages)
end

---@param message tracelsp.Message
---@return string
local function get_location_key(message)
  return ('%s:%d:%d'):format(message.location.uri, message.line, message.column or 0)
end

---Returns the candidates of `lines`: each line's matches, then their alternatives. A statement is
---listed once, but a stack frame at each occurrence, so that recursion stays visible.
---@param lines tracelsp.ResolvedLine[]
---@return tracelsp.Item[]
function M.from_resolved_lines(lines)
  local items, listed_keys = {}, {}
  ---@param message tracelsp.Message
  ---@param status tracelsp.Status
  local function add_item(message, status)
    local key = get_location_key(message)
    if status == 'location' or not listed_keys[key] then
      listed_keys[key], items[#items + 1] = true, M.from_message(message, status)
    end
  end
  for _, line in ipairs(lines) do
    for _, match in ipairs(line.matches) do
      add_item(match, line.status)
    end
    for _, match in ipairs(line.matches) do
      for _, alternative in ipairs(match.alternatives or {}) do
        -- The definition of the match's text is listed as its text location instead.
        local text = match.textLocation
        if
          not (
            text
            and text.location.uri == alternative.location.uri
            and text.line == alternative.line
          )
        then
          add_item(alternative, M.is_certain(line.status) and 'ambiguous' or line.status)
        end
      end
    end
  end
  return items
end

---Returns an item for each distinct macro, table or catalog entry that has the text of `lines`.
---@param lines tracelsp.ResolvedLine[]
---@return tracelsp.Item[]
function M.from_text_locations(lines)
  local items, listed_keys = {}, {}
  ---@param message tracelsp.Message?
  local function add_item(message)
    if not message or not message.textLocation then
      return
    end
    local members = { label = '[its text] ' .. message.label, root = message.root }
    local text = vim.tbl_extend('force', message.textLocation, members)
    local key = get_location_key(text)
    if not listed_keys[key] then
      listed_keys[key], items[#items + 1] = true, M.from_message(text)
    end
  end
  for _, line in ipairs(lines) do
    for _, match in ipairs(line.matches) do
      add_item(match)
      for _, value in ipairs(match.values or {}) do
        add_item(value.from)
      end
      vim.iter(match.alternatives or {}):each(add_item)
    end
  end
  return items
end

---@param item tracelsp.Item
---@return string # `redis: ` if the server has several roots, else an empty string.
function M.format_root(item)
  local root = item.user_data.root
  return root and root ~= '' and require('tracelsp.root').format_name(root) .. ': ' or ''
end

---@param item tracelsp.Item
---@return string # `cache.cpp:88`, after the name of its root if there are several.
function M.format_location(item)
  local name = M.format_root(item) .. vim.fs.basename(item.filename)
  return ('%s:%d'):format(vim.fn.strtrans(name), item.lnum)
end

return M
