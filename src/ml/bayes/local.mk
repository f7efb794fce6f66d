mlbayesincludedir = $(pkgincludedir)/ml/bayes
mlbayesinclude_HEADERS = src/ml/bayes/gaussian.h src/ml/bayes/naive_bayes.h
libgalley_ml_a_SOURCES += src/ml/bayes/gaussian.c src/ml/bayes/naive_bayes.c \
	src/ml/bayes/likeliest.c \
	src/ml/bayes/likeliest.h src/ml/bayes/normal.c src/ml/bayes/normal.h
