# Drops a ball at the start of an imported level, and prints how high it lies after three seconds.
extends SceneTree

const RADIUS = 0.25

var ball = RigidBody.new()
var seconds = 0.0


func _initialize():
	var level = load("res://level.glb").instance()
	root.add_child(level)
	var material = level.find_node("chunk_0", true, false).mesh.surface_get_material(0)
	print("lightmap ", material is ShaderMaterial and material.get_shader_param("lightmap").get_width() > 1)
	var collision = CollisionShape.new()
	collision.shape = SphereShape.new()
	collision.shape.radius = RADIUS
	ball.add_child(collision)
	ball.translation = level.find_node("info_player_start*", true, false).translation
	root.add_child(ball)
	level.visible = false


func _iteration(delta):
	seconds += delta
	if seconds > 3:
		print("ball %.3f %.3f" % [ball.translation.y - RADIUS, ball.linear_velocity.length()])
		quit()
