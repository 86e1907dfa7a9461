--- A Pandoc filter that turns each `kinereel` code fence into its figure:
---     pandoc --lua-filter kinereel.lua notes.md -o notes.html
--- The fence's attributes are options of `kinereel render`; docs/figures.md lists them.

---@type string
local program = os.getenv("KINEREEL") or "kinereel"

---@type table<string, boolean> whether each option takes a value
local options = {
  time = true, strobe = true, frames = true, theme = true, scale = true, text = true, set = true,
  animate = false,
}

---@return string format, string mime_type
local function picture_format()
  if FORMAT:match("html") or FORMAT:match("epub") or FORMAT:match("revealjs") then
    return "svg", "image/svg+xml"
  elseif FORMAT:match("latex") or FORMAT:match("beamer") then
    return "pdf", "application/pdf"
  end
  return "png", "image/png"
end

---@param attributes table<string, string>
---@param format string
---@return string[]
local function arguments_for(attributes, format)
  local arguments = { "render", "-", "-o", "-", "--format", format, "--root", os.getenv("KINEREEL_ROOT") or "." }
  for name, value in pairs(attributes) do
    -- What only an SVG can do falls back to the light still.
    local svg_only = name == "animate" or name == "text" or value == "auto"
        or (name == "frames" and attributes.animate == "true")
    if options[name] == nil and name ~= "caption" then
      error(("a kinereel fence has no attribute '%s'"):format(name), 0)
    elseif options[name] ~= nil and value ~= "false" and (format == "svg" or not svg_only) then
      table.insert(arguments, "--" .. name .. (options[name] and "=" .. value or ""))
    end
  end
  return arguments
end

---@param block table
---@return table|nil
function CodeBlock(block)
  if not block.classes:includes("kinereel") then
    return nil
  end
  local format, mime_type = picture_format()
  local picture = pandoc.pipe(program, arguments_for(block.attributes, format), block.text)
  local caption = block.attributes.caption
  local words = caption and { pandoc.Str(caption) } or {}
  local attr = pandoc.Attr(block.identifier, { "kinereel" })
  if format == "svg" then
    return pandoc.Div({ pandoc.RawBlock("html", picture), caption and pandoc.Para(words) }, attr)
  end
  local name = pandoc.sha1(picture) .. "." .. format
  pandoc.mediabag.insert(name, mime_type, picture)
  return pandoc.Para({ pandoc.Image(words, name, caption and "fig:" or "", attr) })
end
