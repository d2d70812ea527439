-- Finds the root directory of a buffer. A log or a terminal uses the root of the current project,
-- regardless of its own path.

local M = {}

M.source_filetypes = {
  'c',
  'cpp',
  'objc',
  'objcpp',
  'cuda',
  'yacc',
  'lex',
  'tablegen',
  'jproperties',
  'rust',
  'go',
  'python',
  'java',
  'javascript',
  'javascriptreact',
  'typescript',
  'typescriptreact',
}

local root_markers = { '.git', '.tracelsp.json' }
local build_files = {
  'CMakeLists.txt',
  'Makefile',
  'configure',
  'meson.build',
  'BUILD.gn',
  'Cargo.toml',
  'go.mod',
  'pyproject.toml',
  'setup.py',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'package.json',
}

---@param buf integer
---@return boolean
function M.is_source(buf)
  return vim.list_contains(M.source_filetypes, vim.bo[buf].filetype)
end

---@param buf integer
---@return boolean
function M.is_config(buf)
  return vim.fs.basename(vim.api.nvim_buf_get_name(buf)) == '.tracelsp.json'
end

---Returns true if `directory` is or contains the home directory, which is never an implicit root.
---@param directory string
---@return boolean
local function contains_home_directory(directory)
  return vim.fs.relpath(directory, vim.uv.os_homedir() or '/') ~= nil
end

---@param path string
---@return string?
local function find_marked_root(path)
  local directory = vim.fs.root(path, function(name)
    return vim.list_contains(root_markers, name)
  end)
  return directory and not contains_home_directory(directory) and directory or nil
end

---Returns the root of an extracted release archive, which has no root marker.
---@param path string
---@return string?
local function find_outermost_build_directory(path)
  local found = vim.fs.find(build_files, { path = path, upward = true, limit = math.huge })
  return vim.iter(found):rev():map(vim.fs.dirname):find(function(directory)
    return not contains_home_directory(directory)
  end)
end

---The directories that `:Tracelsp root` added, by the `root_dir` of their server.
---@type table<string, string[]>
M.added_roots = {}

---@param client vim.lsp.Client
---@return string[]
function M.get_server_roots(client)
  return vim.list_extend({ client.root_dir }, M.added_roots[client.root_dir] or {})
end

---Returns the base name of `directory`, or its path if another root has the same base name.
---@param directory string
---@return string
function M.format_name(directory)
  local name = vim.fs.basename(directory)
  for _, client in ipairs(vim.lsp.get_clients({ name = 'tracelsp' })) do
    for _, root in ipairs(M.get_server_roots(client)) do
      if root ~= directory and vim.fs.basename(root) == name then
        return vim.fn.fnamemodify(directory, ':~')
      end
    end
  end
  return name
end

---Returns the `root_dir` of the newest running server; with `path`, of one whose roots contain it.
---@param path? string
---@return string?
local function find_server_root(path)
  local newest ---@type vim.lsp.Client?
  for _, client in ipairs(vim.lsp.get_clients({ name = 'tracelsp', _uninitialized = true })) do
    local contains_path = vim.iter(M.get_server_roots(client)):any(function(root)
      return not path or vim.fs.relpath(root, path) ~= nil
    end)
    if contains_path and (not newest or client.id > newest.id) then
      newest = client
    end
  end
  return newest and newest.root_dir
end

---Returns the `root_dir` of the server to which a directory that contains `path` was added.
---@param path string
---@return string?
local function find_added_root_owner(path)
  for owner, directories in pairs(M.added_roots) do
    for _, directory in ipairs(directories) do
      if vim.fs.relpath(directory, path) then
        return owner
      end
    end
  end
end

---@param buf integer
---@return string? root nil if no root can be inferred.
function M.find(buf)
  local cwd = vim.fn.getcwd()
  local working_directory = not contains_home_directory(cwd) and cwd or nil
  local name = vim.api.nvim_buf_get_name(buf)
  local path = vim.bo[buf].buftype == '' and name ~= '' and name or cwd
  if M.is_source(buf) or M.is_config(buf) then
    return find_added_root_owner(path)
      or find_marked_root(path)
      or find_server_root(path)
      or vim.fs.relpath(cwd, path) and working_directory
      or find_outermost_build_directory(path)
      or find_server_root()
  end
  return find_server_root(path)
    or find_server_root(cwd)
    or find_server_root()
    or find_marked_root(cwd)
    or working_directory
    or find_marked_root(path)
end

return M
