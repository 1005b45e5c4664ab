/* Vectors and matrices in three dimensions, in double precision. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double x, y, z;
} InkVec3;

typedef struct
{
  InkVec3 row[3];
} InkMatrix;

static inline InkVec3
ink_vec3_at (const float *pixel)
{
  return (InkVec3) { pixel[0], pixel[1], pixel[2] };
}

static inline void
ink_vec3_put (float *pixel, InkVec3 a)
{
  pixel[0] = a.x;
  pixel[1] = a.y;
  pixel[2] = a.z;
}

static inline double
ink_vec3_dot (InkVec3 a, InkVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double
ink_vec3_length (InkVec3 a)
{
  return sqrt (ink_vec3_dot (a, a));
}

static inline InkVec3
ink_vec3_cross (InkVec3 a, InkVec3 b)
{
  return (InkVec3) { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

/* @from plus @t times @way. */
static inline InkVec3
ink_vec3_step (InkVec3 from, InkVec3 way, double t)
{
  return (InkVec3) { from.x + t * way.x, from.y + t * way.y, from.z + t * way.z };
}

static inline InkVec3
ink_vec3_scale (InkVec3 a, double factor)
{
  return ink_vec3_step ((InkVec3) { 0 }, a, factor);
}

static inline InkVec3
ink_vec3_sub (InkVec3 a, InkVec3 b)
{
  return (InkVec3) { a.x - b.x, a.y - b.y, a.z - b.z };
}

/* A vector without length stays as it is. */
static inline InkVec3
ink_vec3_unit (InkVec3 a)
{
  return ink_vec3_scale (a, 1 / sqrt (ink_vec3_dot (a, a) + 1e-300));
}

static inline InkVec3
ink_matrix_apply (const InkMatrix *matrix, InkVec3 a)
{
  return (InkVec3) { ink_vec3_dot (matrix->row[0], a), ink_vec3_dot (matrix->row[1], a),
                     ink_vec3_dot (matrix->row[2], a) };
}

/* Applies the transpose, which undoes a rotation. */
static inline InkVec3
ink_matrix_undo (const InkMatrix *matrix, InkVec3 a)
{
  return ink_vec3_step (ink_vec3_step (ink_vec3_scale (matrix->row[0], a.x), matrix->row[1], a.y), matrix->row[2], a.z);
}

static inline double
ink_matrix_determinant (const InkMatrix *matrix)
{
  return ink_vec3_dot (matrix->row[0], ink_vec3_cross (matrix->row[1], matrix->row[2]));
}

typedef struct
{
  InkVec3 low, high;
} InkBox;

static inline InkBox
ink_box_empty (void)
{
  return (InkBox) { { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE }, { -G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE } };
}

static inline void
ink_box_add (InkBox *box, InkVec3 at)
{
  box->low  = (InkVec3) { MIN (box->low.x, at.x), MIN (box->low.y, at.y), MIN (box->low.z, at.z) };
  box->high = (InkVec3) { MAX (box->high.x, at.x), MAX (box->high.y, at.y), MAX (box->high.z, at.z) };
}

static inline InkVec3
ink_box_middle (const InkBox *box)
{
  return ink_vec3_scale (ink_vec3_step (box->low, box->high, 1), 0.5);
}

/* The longest. */
static inline double
ink_box_side (const InkBox *box)
{
  return MAX (MAX (box->high.x - box->low.x, box->high.y - box->low.y), box->high.z - box->low.z);
}

/* The rotation or mirroring that is nearest to @matrix, which must not be singular. */
InkMatrix ink_matrix_orthogonalize (InkMatrix matrix);

/* Solves @count equations in place. Each row holds @count coefficients and then its right side, which becomes the
 * unknown of the same number. The matrix must be symmetric and positive definite, as those of least squares are. */
void ink_solve (double *rows, int count);
