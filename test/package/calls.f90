! Each way in which the Fortran module passes an argument, against values that are known elsewhere.
program calls
  use, intrinsic :: iso_c_binding
  use crossrand
  implicit none
  type(c_ptr) :: twister, lfsr, table, name
  integer(c_int), target :: word, picks(50)
  integer(c_int) :: engine
  real(c_double), target :: means(2) = [-7, 1000], drawn(2)

  call expect(rocrand_create_generator_host(twister, ROCRAND_RNG_PSEUDO_MT19937) == 0, 'creating')
  call expect(rocrand_set_seed(twister, 5489_c_long_long) == 0, 'seeding')
  call expect(crossrand_discard(twister, CROSSRAND_BITS_32, 9999_c_long_long) == 0, 'discarding')
  call expect(crossrand_save_file(twister, 'twister.checkpoint' // c_null_char) == 0, 'saving')
  call expect(rocrand_set_seed(twister, 1_c_long_long) == 0, 'seeding again')
  call expect(crossrand_load_file(twister, 'twister.checkpoint' // c_null_char) == 0, 'loading')
  call expect(rocrand_generate(twister, c_loc(word), 1_c_size_t) == 0, 'drawing')
  call expect(word + 2_c_int64_t**32 == 4123659995_c_int64_t, 'the ten thousandth word of the C++ standard')

  call expect(crossrand_generate_normal_each(twister, c_loc(drawn), CROSSRAND_DOUBLE, 2_c_size_t, &
              crossrand_parameter(each=c_loc(means)), crossrand_parameter(all=1d-3)) == 0, 'structures')
  call expect(all(abs(drawn - means) < 1d-2), 'a mean for each value')

  call expect(crossrand_create_discrete_distribution(CROSSRAND_BACKEND_CPU, [0d0, 0d0, 1d0], 3, 10, table) == 0, &
              'an array of weights')
  call expect(crossrand_generate_discrete(twister, c_loc(picks), 50_c_size_t, table) == 0, 'a table')
  call expect(all(picks == 12), 'the only item with weight')

  name = crossrand_get_engine(0_c_size_t, engine)
  call expect(c_associated(name) .and. engine == ROCRAND_RNG_PSEUDO_PHILOX4_32_10, 'a result argument')
  call expect(rocrand_create_generator_host(lfsr, ROCRAND_RNG_PSEUDO_LFSR113) == 0, 'creating another')
  call expect(rocrand_set_seed_uint4(lfsr, crossrand_uint4(2, 8, 16, 128)) == 0, 'a vector')
  call expect(rocrand_set_seed_uint4(twister, crossrand_uint4(2, 8, 16, 128)) == ROCRAND_STATUS_TYPE_ERROR, 'a refusal')
  call expect(crossrand_error_message() == 'only lfsr113 takes a uint4 seed, and this is mt19937', 'its cause')

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what
  end subroutine

end program
