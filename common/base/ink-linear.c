#include "base/ink-linear.h"

/* Newton's iteration for the polar decomposition: the mean of a matrix and its inverse transposed, scaled alike. */
InkMatrix
ink_matrix_orthogonalize (InkMatrix matrix)
{
  for (int round = 0; round < 16; round++)
    {
      const InkMatrix old         = matrix;
      const double    determinant = ink_matrix_determinant (&old), size = cbrt (fabs (determinant));

      for (int i = 0; i < 3; i++)
        matrix.row[i] =
            ink_vec3_step (ink_vec3_scale (old.row[i], 0.5 / size),
                           ink_vec3_cross (old.row[(i + 1) % 3], old.row[(i + 2) % 3]), 0.5 * size / determinant);
    }
  return matrix;
}

void
ink_solve (double *rows, int count)
{
  const int stride = count + 1;

  for (int pivot = 0; pivot < count; pivot++)
    {
      for (int k = count; k >= pivot; k--)
        rows[pivot * stride + k] /= rows[pivot * stride + pivot];
      for (int row = 0; row < count; row++)
        for (int k = count; row != pivot && k >= pivot; k--)
          rows[row * stride + k] -= rows[row * stride + pivot] * rows[pivot * stride + k];
    }
}
