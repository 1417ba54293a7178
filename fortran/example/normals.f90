program normals
  use, intrinsic :: iso_c_binding
  use crossrand
  implicit none
  integer(c_size_t), parameter :: n = 1000000
  real(c_float), allocatable, target :: values(:)
  type(c_ptr) :: generator, memory

  allocate (values(n))
  call check(crossrand_create_generator(generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10, CROSSRAND_BACKEND_AUTO))
  call check(rocrand_set_seed(generator, 42_c_long_long))
  call check(crossrand_allocate(CROSSRAND_BACKEND_AUTO, memory, n, c_sizeof(0.0)))
  call check(rocrand_generate_normal(generator, memory, n, 0.0, 1.0))
  call check(crossrand_copy(CROSSRAND_BACKEND_AUTO, c_loc(values), memory, n * c_sizeof(0.0)))
  print '(f7.5)', values(n)
  call check(crossrand_free(CROSSRAND_BACKEND_AUTO, memory))
  call check(rocrand_destroy_generator(generator))

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= ROCRAND_STATUS_SUCCESS) error stop crossrand_error_message()
  end subroutine

end program
