/* What you are given:

   scene->vertex_count       how many vertices the mesh has
   scene->positions[i]       x, y and z of vertex i
   scene->colors[i]          its red, green and blue
   scene->normals[i]         its normal; NULL if the mesh is not lit
   scene->texcoords[i]       its s and t; NULL if the mesh has no texture
   scene->index_count        how many indices: three for each triangle
   scene->indices[i]         a vertex's number, as a GLuint
   scene->object_count       how many copies of the mesh to draw
   scene->translations[i]    x, y and z of the place of copy i
   scene->batch              the copies that --batch asks for in each draw
   scene->objects_move       whether the translations change in each frame
   scene->vertices_move      whether the positions do

   cuberace clears the picture, sets the camera and puts a shader in use.
   That shader adds a uniform to each position. To move copy i:

       glUniform3fv(scene->translation_location, 1, scene->translations[i]);

   For glTranslatef instead, call glUseProgram(0) first.
   A shader of your own can use the matrix scene->camera. */

/* Runs once for each scene. What it binds or enables stays so. */
void set_up(const Scene *scene) {
}

/* Runs for each frame, and is timed. */
void draw_frame(const Scene *scene) {
}
