extends RefCounted
## Notices changed tiles by comparing a layer's data, since a TileMapLayer has no signal for them.

# A layer with more data than this is compared only before moves land, and not before choices too.
const _SMALL_LAYER_BYTES := 120_000

var _layer: TileMapLayer
var _bytes: PackedByteArray
var _has_looked := false


func _init(layer: TileMapLayer, bytes: PackedByteArray) -> void:
	_layer = layer
	_bytes = bytes


## The layer's `tile_map_data` if it has changed, or else null. It looks once in half a turn.
func changed_tiles(is_before_landing: bool) -> Variant:
	if _has_looked or not (is_before_landing or _bytes.size() <= _SMALL_LAYER_BYTES):
		return null
	_has_looked = true
	var bytes := _layer.tile_map_data
	if bytes == _bytes:
		return null
	_bytes = bytes
	return bytes


func end_half_turn() -> void:
	_has_looked = false
