;; The loops that touch every byte of a PNG: packing and averaging texels, filtering and summing rows, and counting and
;; writing deflate's symbols. In JavaScript and zlib they took a fifth of a large bake.
;; texel-loops.ts is their host, and says what lies where.
(module
  (import "host" "memory" (memory 1))

  ;; Packs the low `bytes` bytes (1 to 3) of each word, four words at a time.
  (func (export "pack") (param $from i32) (param $end i32) (param $to i32) (param $bytes i32)
    (local $order v128)
    (local.set $order
      (select
        (v128.const i8x16 0 1 2 4 5 6 8 9 10 12 13 14 0 0 0 0)
        (select
          (v128.const i8x16 0 1 4 5 8 9 12 13 0 0 0 0 0 0 0 0)
          (v128.const i8x16 0 4 8 12 0 0 0 0 0 0 0 0 0 0 0 0)
          (i32.eq (local.get $bytes) (i32.const 2)))
        (i32.eq (local.get $bytes) (i32.const 3))))
    (loop $words
      (v128.store (local.get $to) (i8x16.swizzle (v128.load (local.get $from)) (local.get $order)))
      (local.set $to (i32.add (local.get $to) (i32.shl (local.get $bytes) (i32.const 2))))
      (br_if $words (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end)))))

  ;; Adds up each column of the bytes from `from` to `end`, or their squares, into words. It sums up to 7 columns too many.
  (func (export "sumColumns") (param $from i32) (param $end i32) (param $stride i32) (param $to i32) (param $isSquared i32)
    (local $column i32) (local $at i32) (local $values v128) (local $low v128) (local $high v128)
    (loop $columns
      (local.set $low (local.tee $high (v128.const i64x2 0 0)))
      (local.set $at (i32.add (local.get $from) (local.get $column)))
      (loop $rows
        (local.set $values (v128.load8x8_u (local.get $at)))
        (if (local.get $isSquared) (then (local.set $values (i16x8.mul (local.get $values) (local.get $values)))))
        (local.set $low (i32x4.add (local.get $low) (i32x4.extend_low_i16x8_u (local.get $values))))
        (local.set $high (i32x4.add (local.get $high) (i32x4.extend_high_i16x8_u (local.get $values))))
        (br_if $rows (i32.lt_u (local.tee $at (i32.add (local.get $at) (local.get $stride))) (local.get $end))))
      (v128.store (local.get $to) (local.get $low))
      (v128.store offset=16 (local.get $to) (local.get $high))
      (local.set $to (i32.add (local.get $to) (i32.const 32)))
      (br_if $columns (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 8))) (local.get $stride)))))

  (func $addLanes (param $lanes v128) (result i32)
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $lanes)) (i32x4.extract_lane 1 (local.get $lanes)))
      (i32.add (i32x4.extract_lane 2 (local.get $lanes)) (i32x4.extract_lane 3 (local.get $lanes)))))

  ;; The Adler-32 of at most 4096 bytes. More would overflow its sums.
  (func (export "adler32") (param $at i32) (param $end i32) (result i32)
    (local $low i32) (local $high i32) (local $bytes v128) (local $total v128) (local $weighted v128)
    (local.set $high (i32.and (i32.sub (local.get $end) (local.get $at)) (i32.const -16)))
    (block $done (loop $sixteen
      (br_if $done (i32.gt_u (i32.add (local.get $at) (i32.const 16)) (local.get $end)))
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $weighted (i32x4.add
        (i32x4.add (local.get $weighted) (i32x4.shl (local.get $total) (i32.const 4)))
        (i32x4.add
          (i32x4.dot_i16x8_s (i16x8.extend_low_i8x16_u (local.get $bytes)) (v128.const i16x8 16 15 14 13 12 11 10 9))
          (i32x4.dot_i16x8_s (i16x8.extend_high_i8x16_u (local.get $bytes)) (v128.const i16x8 8 7 6 5 4 3 2 1)))))
      (local.set $total
        (i32x4.add (local.get $total) (i32x4.extadd_pairwise_i16x8_u (i16x8.extadd_pairwise_i8x16_u (local.get $bytes)))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br $sixteen)))
    (local.set $low (i32.add (call $addLanes (local.get $total)) (i32.const 1)))
    (local.set $high (i32.add (call $addLanes (local.get $weighted)) (local.get $high)))
    (block $done (loop $one
      (br_if $done (i32.eq (local.get $at) (local.get $end)))
      (local.set $low (i32.add (local.get $low) (i32.load8_u (local.get $at))))
      (local.set $high (i32.add (local.get $high) (local.get $low)))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br $one)))
    (i32.or
      (i32.shl (i32.rem_u (local.get $high) (i32.const 65521)) (i32.const 16))
      (i32.rem_u (local.get $low) (i32.const 65521))))

  ;; Paeth's filter, of the row at `from` under the row at `above`. It writes up to 15 bytes too many.
  (func (export "filter") (param $from i32) (param $above i32) (param $to i32) (param $length i32) (param $pixel i32)
    (local $at i32) (local $inside v128) (local $left v128) (local $up v128) (local $corner v128)
    (local $toLeft v128) (local $toUp v128) (local $toCorner v128) (local $nearer v128)
    ;; The first pixel has zeros to its left.
    (local.set $inside
      (i8x16.ge_u (v128.const i8x16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) (i8x16.splat (local.get $pixel))))
    (loop $bytes
      (local.set $up (v128.load (i32.add (local.get $above) (local.get $at))))
      (local.set $left (v128.and (local.get $inside)
        (v128.load (i32.add (i32.sub (local.get $from) (local.get $pixel)) (local.get $at)))))
      (local.set $corner (v128.and (local.get $inside)
        (v128.load (i32.add (i32.sub (local.get $above) (local.get $pixel)) (local.get $at)))))
      (local.set $inside (v128.or (local.get $inside) (v128.not (local.get $inside))))
      ;; How far each neighbour is from the guess, left + up - corner.
      (local.set $toLeft (v128.or
        (i8x16.sub_sat_u (local.get $up) (local.get $corner)) (i8x16.sub_sat_u (local.get $corner) (local.get $up))))
      (local.set $toUp (v128.or
        (i8x16.sub_sat_u (local.get $left) (local.get $corner)) (i8x16.sub_sat_u (local.get $corner) (local.get $left))))
      (local.set $nearer (i8x16.min_u (local.get $toLeft) (local.get $toUp)))
      ;; The corner can be nearest only where it lies between the other two.
      (local.set $toCorner (v128.or
        (i8x16.sub (i8x16.max_u (local.get $toLeft) (local.get $toUp)) (local.get $nearer))
        (i8x16.eq (i8x16.ge_u (local.get $up) (local.get $corner)) (i8x16.ge_u (local.get $left) (local.get $corner)))))
      (v128.store (i32.add (local.get $to) (local.get $at))
        (i8x16.sub
          (v128.load (i32.add (local.get $from) (local.get $at)))
          (v128.bitselect
            (v128.bitselect (local.get $left) (local.get $up) (i8x16.eq (local.get $nearer) (local.get $toLeft)))
            (local.get $corner)
            (i8x16.le_u (local.get $nearer) (local.get $toCorner)))))
      (br_if $bytes (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $length)))))

  ;; Reads words until `plain` of them were in no run, or up to `end`. A run is two or more words that only repeat the
  ;; byte before them. Each of a word's bytes is counted in a table of its own, so that no count waits for the last.
  ;; From `bounds` on it lists where each stretch of plain words ends, and the run after it. Returns that list's end.
  (func (export "scan") (param $at i32) (param $end i32) (param $plain i32) (param $bounds i32) (result i32)
    (local $word i32) (local $slot i32) (local $repeated i32)
    (loop $words
      (local.set $word (i32.load (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (local.set $slot (i32.and (i32.shl (local.get $word) (i32.const 2)) (i32.const 1020)))
      (i32.store (local.get $slot) (i32.add (i32.load (local.get $slot)) (i32.const 1)))
      (local.set $slot (i32.and (i32.shr_u (local.get $word) (i32.const 6)) (i32.const 1020)))
      (i32.store offset=1024 (local.get $slot) (i32.add (i32.load offset=1024 (local.get $slot)) (i32.const 1)))
      (local.set $slot (i32.and (i32.shr_u (local.get $word) (i32.const 14)) (i32.const 1020)))
      (i32.store offset=2048 (local.get $slot) (i32.add (i32.load offset=2048 (local.get $slot)) (i32.const 1)))
      (local.set $slot (i32.and (i32.shr_u (local.get $word) (i32.const 22)) (i32.const 1020)))
      (i32.store offset=3072 (local.get $slot) (i32.add (i32.load offset=3072 (local.get $slot)) (i32.const 1)))
      (if (i64.eq (i64.load (local.get $at)) (i64.load (i32.sub (local.get $at) (i32.const 1))))
        (then
          (if (i32.le_u (i32.add (local.get $at) (i32.const 8)) (local.get $end))
            (then
              (i32.store (local.get $bounds) (local.get $at))
              (local.set $repeated (i32.load (local.get $at)))
              (block $long (loop $four
                (br_if $long (i32.gt_u (i32.add (local.get $at) (i32.const 16)) (local.get $end)))
                (br_if $long (v128.any_true (v128.xor (v128.load (local.get $at)) (i32x4.splat (local.get $repeated)))))
                (local.set $at (i32.add (local.get $at) (i32.const 16)))
                (br $four)))
              (block $short (loop $one
                (br_if $short (i32.eq (local.get $at) (local.get $end)))
                (br_if $short (i32.ne (i32.load (local.get $at)) (local.get $repeated)))
                (local.set $at (i32.add (local.get $at) (i32.const 4)))
                (br $one)))
              (i32.store offset=4 (local.get $bounds) (local.get $at))
              (local.set $bounds (i32.add (local.get $bounds) (i32.const 8)))))))
      (local.set $plain (i32.sub (local.get $plain) (i32.const 1)))
      (br_if $words (i32.and (i32.ne (local.get $plain) (i32.const 0)) (i32.lt_u (local.get $at) (local.get $end)))))
    (i32.store (local.get $bounds) (local.get $at))
    (i32.store offset=4 (local.get $bounds) (local.get $at))
    (i32.add (local.get $bounds) (i32.const 8)))

  ;; Bits are written lowest first, at a place that is counted in bits. Both return the place after them.
  (func (export "put") (param $place i32) (param $bits i32) (param $count i32) (result i32)
    (i64.store (i32.shr_u (local.get $place) (i32.const 3))
      (i64.or
        (i64.load8_u (i32.shr_u (local.get $place) (i32.const 3)))
        (i64.shl (i64.extend_i32_u (local.get $bits)) (i64.extend_i32_u (i32.and (local.get $place) (i32.const 7))))))
    (i32.add (local.get $place) (local.get $count)))

  ;; Writes the code of each byte from `at` to `end`. The table at 4096 holds each code above a byte of its length, so
  ;; an entry serves as the count of a shift, which reads only the low bits.
  (func (export "putWords") (param $place i32) (param $at i32) (param $end i32) (result i32)
    (local $to i32) (local $count i64) (local $pending i64) (local $word i32)
    (local $first i64) (local $second i64) (local $third i64) (local $fourth i64)
    (local.set $to (i32.shr_u (local.get $place) (i32.const 3)))
    (local.set $count (i64.extend_i32_u (i32.and (local.get $place) (i32.const 7))))
    (local.set $pending (i64.load8_u (local.get $to)))
    (block $done (loop $words
      (br_if $done (i32.ge_u (local.get $at) (local.get $end)))
      (local.set $word (i32.load (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (local.set $first (i64.load32_u offset=4096 (i32.and (i32.shl (local.get $word) (i32.const 2)) (i32.const 1020))))
      (local.set $second (i64.load32_u offset=4096 (i32.and (i32.shr_u (local.get $word) (i32.const 6)) (i32.const 1020))))
      (local.set $third (i64.load32_u offset=4096 (i32.and (i32.shr_u (local.get $word) (i32.const 14)) (i32.const 1020))))
      (local.set $fourth (i64.load32_u offset=4096 (i32.and (i32.shr_u (local.get $word) (i32.const 22)) (i32.const 1020))))
      (local.set $pending (i64.or (local.get $pending)
        (i64.shl
          (i64.or (i64.shr_u (local.get $first) (i64.const 8))
            (i64.shl
              (i64.or (i64.shr_u (local.get $second) (i64.const 8))
                (i64.shl
                  (i64.or (i64.shr_u (local.get $third) (i64.const 8))
                    (i64.shl (i64.shr_u (local.get $fourth) (i64.const 8)) (local.get $third)))
                  (local.get $second)))
              (local.get $first)))
          (local.get $count))))
      (local.set $count (i64.add (local.get $count)
        (i64.add (i64.add (local.get $first) (local.get $second)) (i64.add (local.get $third) (local.get $fourth)))))
      (i64.store (local.get $to) (local.get $pending))
      (local.set $to (i32.add (local.get $to) (i32.and (i32.shr_u (i32.wrap_i64 (local.get $count)) (i32.const 3)) (i32.const 7))))
      (local.set $pending (i64.shr_u (local.get $pending) (i64.and (local.get $count) (i64.const 56))))
      (local.set $count (i64.and (local.get $count) (i64.const 7)))
      (br $words)))
    (i32.or (i32.shl (local.get $to) (i32.const 3)) (i32.wrap_i64 (local.get $count)))))
