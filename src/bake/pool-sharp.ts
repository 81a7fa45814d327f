/** sharp, set up for the pool's encoders. */
import sharp from 'sharp';

// The pool is the only source of parallelism, and no image is ever read twice.
sharp.concurrency(1);
sharp.cache(false);

export { sharp };
