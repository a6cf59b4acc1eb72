/* The numbers that rigid pieces move and meet by. Lengths are in metres and speeds in m/s, and a
 * share is of a piece's radius unless it says otherwise. */
#ifndef SKL_BODIES_PIECE_RULES_SHARED_H
#define SKL_BODIES_PIECE_RULES_SHARED_H

/* Pieces are few and large, so small groups are what spreads them over a GPU. */
#define SKL_PIECE_GROUP 64U /* Pieces in a group of a pass over them... */
#define SKL_SEARCH_GROUP 8U /* ...of the search... */
#define SKL_PAIR_GROUP 8U   /* ...and of a pass over their pairs. */

/* A piece is still for as long as no point of it strays by the lesser of these. */
#define SKL_STRAY_LENGTH 0.004F
#define SKL_STRAY_SHARE 0.02F
/* A tall stack sways like a spring, which contacts hardly damp. So a slow piece that is held
 * between others loses its speed at this rate, 1/s. */
#define SKL_SETTLING_SPEED 0.06F
#define SKL_SETTLING_RATE 4.0F
#define SKL_TOP_TURN 0.5F /* Radians in a substep. */

#define SKL_PIECE_AIR_DRAG 0.6F /* Half the air's density times a drag coefficient. */
#define SKL_WAKING_PUSH 0.5F    /* m/s², of the wind or of particles. */

#define SKL_JOLT_SPEED 0.1F /* A sleeper that is met so fast wakes at once. */

#define SKL_BURST_SPEED 0.6F    /* Outward, of a breaking body's rim. */
#define SKL_SHRINK_SECONDS 0.8F /* At the end of debris's life. */
#define SKL_LEAST_SCALE 0.02F

/* A pair is kept if it may meet within the round, allowing for so much more speed. */
#define SKL_MARGIN_SPEED 1.5F
#define SKL_MARGIN_SHARE 0.25F
#define SKL_FAST_SHARE 0.25F  /* Any piece is seen coming if it goes no further in a round. */
#define SKL_SOLID_REACH 1.25F /* A solid may overstate a gap by this factor. */
#define SKL_SOLID_LEAD 1.0e4F /* Solids and walls rank as this much nearer than pieces. */

/* Pairs within this share count among a piece's touches, until they are twice as far. */
#define SKL_TOUCH_SHARE 0.01F

/* Cores: a side shorter than this share of the rounding is nothing. */
#define SKL_LEAST_CORE 0.002F
#define SKL_PLAIN_SAMPLES 8U
#define SKL_CAP_COSINE 0.7F  /* A drum meets with its cap within this of its axis. */
#define SKL_WIDEST_DRUM 4.0F /* A collider that is a core, over what a piece may reach. */

#define SKL_CLOSEST_STEPS 16U
#define SKL_CLOSEST_ERROR 1.0e-4F /* As a share of the distance. */
#define SKL_CLIPPED_CORNERS 16U
#define SKL_CLIP_SLACK 0.004F     /* Share. A face is this much wider, and a witness deeper. */
#define SKL_FLUSH_COSINE 0.99995F /* A face within this of the normal gives the normal. */
#define SKL_LEAST_FACING 0.3F     /* A cosine. A face that is turned further is not met. */
/* A ball feels for more of a hollow at so many places round its contact, this far from it. What it
 * finds is the same face if the normals are within the last. Those two are cosines. */
#define SKL_FEELERS 4U
#define SKL_FEELER_COSINE 0.2F
#define SKL_SAME_FACE 0.99F
#define SKL_FEELER_STEPS 3U
#define SKL_EDGE_TRIALS 3U
#define SKL_DESCENT_STEPS 14U

/* Overlap that pieces did not cause by pressing is given back at this rate, 1/s, and no faster than
 * SKL_PARTING_SPEED. It slows as they are pressed, and stops at the depth below. */
#define SKL_PARTING_RATE 10.0F
#define SKL_LEAST_PARTING 0.002F
#define SKL_PARTING_DEPTH 0.016F
/* A contact yields beyond the lesser of these, so that what is crushed stores little energy. */
#define SKL_YIELD_LENGTH 0.03F
#define SKL_YIELD_SHARE 0.2F

#define SKL_IMPACT_SPEED 0.5F /* Slower meetings do not bounce or break. */
#define SKL_IMPACT_SECONDS 0.016F
#define SKL_IMPACT_SLACK 0.03F /* An impact is over within this of its rebound. */
#define SKL_LEAST_REBOUND 1.0e-4F
#define SKL_LEAST_PUSH 1.0e-7F
#define SKL_SWEEPS 3U /* Through a pair's points... */
#define SKL_IMPACT_SWEEPS 12U

#define SKL_STICKING_SPEED 0.05F /* Static friction applies below it. */
#define SKL_SLIDING_SPEED 0.25F  /* Sliding has a notice above it. */

#endif
