/* The constants of the noise, for its three spellings. */
#ifndef SKL_BASE_NOISE_SHARED_H
#define SKL_BASE_NOISE_SHARED_H

#define SKL_NOISE_PERIOD 256U  /* Cells. A phase can wrap at this without a seam. */
#define SKL_NOISE_REACH 8.0e6F /* Beyond this a float has no fraction left. */
#define SKL_NOISE_LEVELS 1023U /* A corner holds three channels, each from 0 to this. */
#define SKL_NOISE_MIDDLE 511.5F

/* Brings the curl's root mean square to 1. Corner values within ±1 have variance 1/3, so each of
 * the six derivatives has 2/3 * 6/5 * (26/35)^2, and the curl a root mean square of 1.6275. */
#define SKL_CURL_GAIN 0.00120124F

#endif
