-- The window of the demonstration. Your own game needs neither this file nor main.lua and demo_*.lua.

function love.conf(settings)
  settings.window.title = "XOLEMAS"
  settings.window.width, settings.window.height = 1040, 720
  settings.window.minwidth, settings.window.minheight = 640, 420
  settings.window.resizable, settings.window.highdpi, settings.window.msaa = true, true, 4
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
