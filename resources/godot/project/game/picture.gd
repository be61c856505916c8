@tool
extends Sprite2D
## A sprite that shows a PNG file, even before the editor has imported it.
## A texture that you give it is used instead.

# By file and time of change: a weak reference to its texture.
static var _textures: Dictionary = {}

@export_file("*.png") var file := "":
	set(value):
		file = value
		if texture == _own:
			_own = _texture_of(file)
			texture = _own

var _own: Texture2D


func _validate_property(property: Dictionary) -> void:
	# Or the editor would save every pixel in the scene.
	if property["name"] == "texture" and texture == _own:
		property["usage"] &= ~PROPERTY_USAGE_STORAGE


static func _texture_of(path: String) -> Texture2D:
	if not FileAccess.file_exists(path):
		# A released game has only the imported picture.
		return load(path) if path and ResourceLoader.exists(path) else null
	var key := [path, FileAccess.get_modified_time(path)]
	var found: Texture2D = _textures[key].get_ref() if _textures.has(key) else null
	if found == null:
		var image := Image.new()
		image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
		image.generate_mipmaps()
		found = ImageTexture.create_from_image(image)
		_textures[key] = weakref(found)
	return found
