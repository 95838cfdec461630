// A small game's shaders
textures/base/pool
{
	qer_editorimage textures/base/rock.tga
	surfaceparm water
	surfaceparm trans
	cull disable
	{
		map textures/base/ripple.tga
		blendFunc GL_DST_COLOR GL_ONE
	}
}
textures/base/net {
	surfaceparm playerclip /* and nothing else */
	{ map textures/base/net.tga
	  alphaFunc GE128 }
	{ map $lightmap
	  depthFunc equal }
}
