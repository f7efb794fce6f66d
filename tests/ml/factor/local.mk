check_PROGRAMS += tests/ml/factor/test_course tests/ml/factor/test_factors tests/ml/factor/test_pca
tests_ml_factor_test_course_LDADD = $(SECTION_TEST_LIBS)
tests_ml_factor_test_factors_LDADD = $(SECTION_TEST_LIBS)
tests_ml_factor_test_pca_LDADD = $(SECTION_TEST_LIBS)
check_PROGRAMS += tests/ml/factor/test_eigen
tests_ml_factor_test_eigen_LDADD = $(ML_TEST_LIBS)
