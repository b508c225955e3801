cpdef view_from(Query query, Shadowcaster caster, int viewer, double radius, list blocked)
cpdef view_around(Query query, Shadowcaster caster, int32_t[::1] viewers, int least, int most)
